import json
import unittest
from pathlib import Path
from random import Random

from mocks import ScriptTest

from lib import spsa

INPUT = "margin, int, 20, 0, 100, 4, 0.2\nidle, int, 5, 0, 10, 0.5, 0.002\n"

# The side whose margin is nearer 60 wins every game. The file "budget" says how many matches may be played.
RUNNER = """
if [[ -f budget ]]; then
    (($(<budget) > 0)) || { eval "$(<ending)"; exit; }
    echo $(($(<budget) - 1)) >budget
fi
echo "$*" >>calls
for word; do
    [[ $previous == -rounds ]] && rounds=$word
    [[ $word == option.margin=* ]] && misses+=($(((${word#*=} - 60) ** 2)))
    previous=$word
done
result=1/2-1/2
((misses[0] < misses[1])) && result=1-0
((misses[0] > misses[1])) && result=0-1
for ((game = 1; game <= 2 * rounds; ++game)); do echo "Finished game $game (plus vs minus): $result {}"; done
"""


class TuneTest(ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        self.engine("ivory", "Ivory", ("Hash", "margin", "idle"))
        self.program("fastchess", RUNNER)
        (self.folder / "spsa.txt").write_text(INPUT)

    def tune(self, *words: str, state: str = "tune.json"):
        return self.script("tune", "./ivory", state, "--runner=./fastchess", "--games=80", *words)

    def state(self, name: str = "tune.json") -> dict:
        return json.loads((self.folder / name).read_text())

    def calls(self) -> list[str]:
        return (self.folder / "calls").read_text().splitlines()

    def test_values_move_to_where_games_are_won(self) -> None:
        result = self.tune("--nodes=500", "--concurrency=2")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"^margin, (5[4-9]|6[0-6])\nidle, 5\n$")
        self.assertEqual(len(self.calls()), 20)
        self.assertEqual(self.calls()[0].count(" nodes=500 "), 2)

    def test_a_tune_goes_on_after_a_failure_or_a_signal(self) -> None:
        for ending, cause, played in (
            ("echo Out of luck; exit 3", "status 3: Out of luck", 6),
            ("exit", "finished 0 of 4 games", 12),
            ("kill $PPID; exec sleep 60", "stopped after 36 of 80 games", 18),
        ):
            (self.folder / "budget").write_text("3")
            (self.folder / "ending").write_text(ending)
            self.assert_refused(self.tune(), cause)
            self.assertEqual(self.state()["pairs_played"], played)
        (self.folder / "budget").unlink()
        self.assertEqual(self.tune().returncode, 0)
        self.assertEqual(self.tune().returncode, 0)
        self.assertEqual(len(self.calls()), 20)
        self.assertIn(" tc=2+0.02 ", self.calls()[0])
        self.tune(state="whole.json")
        self.assertEqual(self.state()["values"], self.state("whole.json")["values"])

    def test_a_signal_that_reaches_a_worker_stops_the_tune(self) -> None:
        if not Path("/proc/self/task").is_dir():
            self.skipTest("this system does not list threads in /proc")
        # Linux gives a signal to the thread whose id it was sent to.
        worker = "$(ls /proc/$PPID/task | grep -vx $PPID | head -n 1)"
        (self.folder / "budget").write_text("1")
        (self.folder / "ending").write_text(f"kill {worker}; exec sleep 20")
        self.assert_refused(self.tune(), "stopped after 4 of 80 games")

    def test_input_as_people_save_it(self) -> None:
        text = "# mine\r\n\r\nMargin,\tINT,20,0,100,4,0.2\r\n" + INPUT.splitlines()[1]
        (self.folder / "input.txt").write_bytes(text.encode("utf-16"))
        result = self.tune("--input=input.txt", "--only=^M", "--games=6")
        self.assertRegex(result.stdout, r"^margin, \d+\n$")
        self.assertIn(" -rounds 1 ", self.calls()[-1])

    def test_refusals_name_their_cause(self) -> None:
        self.tune("--games=2")
        self.assert_refused(self.tune("--nodes=9"), "with other games and limits")
        self.assert_refused(self.tune(state="spsa.txt"), "spsa.txt is not the state of a tune")
        self.assertEqual((self.folder / "spsa.txt").read_text(), INPUT)
        self.assert_refused(self.tune("--only=("), "no regular expression")
        self.assert_refused(self.tune("--only=x"), "no parameter matches")
        for text, cause in (
            ("info string this build has no tunables", "-DIVORY_TUNING=ON"),
            ("margin, 20, 0, 100, 4, 0.2", "line 1 of './ivory spsa' is not like"),
            ("margin, int, 200, 0, 100, 4, 0.2", "outside its range"),
            ("margin, int, 20, 0, 100, 0, 0.2", "must be above 0"),
            (INPUT + INPUT, "names margin again"),
            ("other, int, 20, 0, 100, 4, 0.2", "has no option other"),
        ):
            (self.folder / "spsa.txt").write_text(text + "\n")
            self.assert_refused(self.tune(state="new.json"), cause)


class ScheduleTest(unittest.TestCase):
    def test_the_last_pair_has_the_input_s_step_and_rate(self) -> None:
        parameters = spsa.read_parameters("x, float, 50, 0, 100, 4, 0.002", "input")
        last = spsa.draw_trial(parameters, {"x": 50}, 1000, 1000, Random(1))
        self.assertEqual({last.plus["x"], last.minus["x"]}, {"46", "54"})
        self.assertAlmostEqual(last.moves["x"], 0.002 * (float(last.plus["x"]) - 50))
        first = spsa.draw_trial(parameters, {"x": 50}, 1, 1000, Random(1))
        self.assertAlmostEqual(abs(float(first.plus["x"]) - 50), 8.036, places=2)

    def test_whole_numbers_differ_and_keep_their_mean(self) -> None:
        parameters = spsa.read_parameters("x, int, 5, 0, 10, 0.5, 0.002", "input")
        rng = Random(1)
        trials = [spsa.draw_trial(parameters, {"x": 5.3}, 10, 10, rng) for _ in range(2000)]
        self.assertTrue(all(trial.plus != trial.minus for trial in trials))
        self.assertAlmostEqual(sum(int(trial.plus["x"]) for trial in trials) / 2000, 5.3, delta=0.05)
