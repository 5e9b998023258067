#include <iostream>
#include <tilebase/tilebase.hpp>

int main() {
    try {
        const tilebase::Tablebase tables;
        std::cout << tables.distance(tilebase::Board::parse("867254301")).value_or(-1) << '\n';
    } catch (const tilebase::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
