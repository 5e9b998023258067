// CLI11, without the objects that its headers would make before main. They set up the locale and the standard
// streams, which adds a fifth to a bare query. Each macro turns one that nothing uses into the declaration of
// a function. This is slow to compile, so only interface.cpp includes it.
#pragma once
#pragma GCC system_header  // So that a function which is never defined draws no warning.

#define CLI11_HAS_FILESYSTEM 0  // Only the validators would use it.

#define __ioinit __ioinit()
#define EscapedString EscapedString()
#define ExistingDirectory ExistingDirectory()
#define ExistingFile ExistingFile()
#define ExistingPath ExistingPath()
#define NonexistentPath NonexistentPath()
#define ValidIPV4 ValidIPV4()
#define NonNegativeNumber(...) NonNegativeNumber()
#define Number(...) Number()
#define PositiveNumber(...) PositiveNumber()

#include <CLI/CLI.hpp>
