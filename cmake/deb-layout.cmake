# Run by CPack on the staged files, for where Debian differs from a plain install.
set(data ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${data}/zsh/site-functions ${data}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${data}/man/man1/mane.1 COMMAND_ERROR_IS_FATAL ANY)
