/* Linked into the program under AddressSanitizer. Unloading an OpenGL driver would make its caches
 * look like leaks, from a module that no longer has a name to be suppressed by. */
int dlclose(void *handle);

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
