# What `cmake --install` and `cpack` ship.

include(GNUInstallDirs)

# The engine looks for its window beside itself.
foreach(program IN ITEMS engine engine-train engine-window)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()

set(manual "${PROJECT_SOURCE_DIR}/docs/engine.6")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(ARCHIVE_CREATE OUTPUT "${PROJECT_BINARY_DIR}/engine.6.gz" PATHS "${manual}" FORMAT raw COMPRESSION GZip)
install(FILES "${PROJECT_BINARY_DIR}/engine.6.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")

set(documents "${CMAKE_INSTALL_DATAROOTDIR}/doc/ivory")
install(FILES README.md COPYING DESTINATION "${documents}")
install(FILES COPYING DESTINATION "${documents}" RENAME copyright)
install(DIRECTORY docs perft DESTINATION "${documents}" PATTERN engine.6 EXCLUDE)

set(CPACK_PACKAGE_NAME ivory)
set(CPACK_PACKAGE_CONTACT "The Ivory project")
set(CPACK_PACKAGE_DESCRIPTION
    "Ivory speaks UCI to chess programs such as Cute Chess and Arena, and plays\ngames of its own in a terminal.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/COPYING")
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET engine-window)
    # Loaded at run time, so dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
endif()
include(CPack)
