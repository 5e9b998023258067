/* Adds to the linker's own script. Linux maps a program 64 KiB at a time, so a query's time and memory depend on
   how far apart its code lies. Whatever is not named here keeps out of its way, and a name that matches nothing
   does no harm. `.text._Z*` is a file's functions, without the parts that the compiler found unlikely. */
SECTIONS {
  .text.query : {
    /* Start-up, exit, memory and threads. */
    *crt*.o(.text) *libgcc.a:(.text) *(.text.startup .text.startup.*) *libstdc++.a:(.text.*constant_init*)
    *libstdc++.a:new_op*(.text._Z*) *libstdc++.a:del_op*(.text._Z*)
    *libstdc++.a:guard.o(.text.*) *libstdc++.a:thread.o(.text.*)

    /* The layers that every record passes through. */
    *tilebase_platform.dir/*(.text._Z*)
    EXCLUDE_FILE(*/axis*.cpp.o) *tilebase_core.dir/*(.text._Z*)
    *libtilebase_input.a:(.text._Z*)
    *libtilebase_output.a:(.text._Z*)

    /* Of the others, only the command `distance` and the exact tables. */
    */main.cpp.o(.text._Z*) *:program.cpp.o(.text._Z*) */arguments.cpp.o(.text._Z*) */settings.cpp.o(.text._Z*)
    */session.cpp.o(.text._Z*) */inputs.cpp.o(.text._Z*) */distance.cpp.o(.text._Z*)
    *:tilebase.cpp.o(.text._Z*) *:solver.cpp.o(.text._Z*) *:catalog.cpp.o(.text._Z*)
    *:small_table.cpp.o(.text._Z*) *:builtin.cpp.o(.text._Z*) *:kernel*.cpp.o(.text._Z*)

    *libzstd.a:*_decompress*(.text) *libzstd.a:*_common.o(.text) *libzstd.a:*_ddict.o(.text)
    *libzstd.a:xxhash.o(.text)
  }

  /* The C library's start-up runs a little of many files. These large ones would lie between them. */
  .text.aside : {
    *libc.a:*printf*(.text) *libc.a:*scanf*(.text) *libc.a:strto*(.text) *libc.a:*conv*(.text)
    *libc.a:*locale*(.text) *libc.a:*time*(.text) *libc.a:*xfrm*(.text) *libc.a:*-sse2*(.text)
  }
} INSERT BEFORE .text;
