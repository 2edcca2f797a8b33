# All that is installed, and where. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

foreach(library mane_static mane_shared)
  if(TARGET ${library})
    install(TARGETS ${library} EXPORT mane INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY include/mane TYPE INCLUDE)
install(DIRECTORY shaders DESTINATION ${data}/mane)
install(FILES LICENSE DESTINATION ${data}/doc/mane RENAME copyright)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/mane)
install(EXPORT mane NAMESPACE mane:: FILE mane-targets.cmake DESTINATION ${package})
write_basic_package_version_file(mane-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/mane-config.cmake ${PROJECT_BINARY_DIR}/mane-config-version.cmake
        DESTINATION ${package})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/mane.pc.in mane.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mane.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET mane_gl)
  install(TARGETS mane_gl EXPORT mane INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES gl/gl.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mane/gl)
  if(egl_FOUND)
    install(FILES gl/offscreen.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mane/gl)
  endif()
  configure_file(cmake/mane-gl.pc.in mane-gl.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/mane-gl.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(NOT MANE_PROGRAM)
  return()
endif()

install(TARGETS mane_program)
if(TARGET mane_view)
  install(TARGETS mane_view)
endif()
if(TARGET mane_schemas)
  install(FILES ${PROJECT_BINARY_DIR}/scene.schema.json ${PROJECT_BINARY_DIR}/rig.schema.json
          DESTINATION ${data}/mane)
endif()
install(DIRECTORY scenes DESTINATION ${data}/mane)
install(DIRECTORY docs/ DESTINATION ${data}/doc/mane FILES_MATCHING PATTERN *.md
        PATTERN pictures EXCLUDE)
install(FILES share/mane.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES share/mane.bash DESTINATION ${data}/bash-completion/completions RENAME mane)
install(FILES share/mane.zsh DESTINATION ${data}/zsh/site-functions RENAME _mane)
install(FILES share/mane.fish DESTINATION ${data}/fish/vendor_completions.d)
