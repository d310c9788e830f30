find_package(Iconv REQUIRED)
ivory_library(notation USES chess LINKS Iconv::Iconv)
