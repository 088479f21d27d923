/* The build links all of the core into this, with no library but the C one. */
int main(void) {
    return 0;
}
