#include <iostream>
#include <tilebase/tilebase.hpp>

int main() {
    try {
        const tilebase::Tablebase tables;
        // One is looked up, and one searched for.
        for (const char* board : {"867254301", "123456789A0BDEFC"}) {
            std::cout << tables.distance(tilebase::Board::parse(board)).value_or(-1) << '\n';
        }
    } catch (const tilebase::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
