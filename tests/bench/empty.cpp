// What starting a process costs. It is linked as the programs are.
int main() {}
