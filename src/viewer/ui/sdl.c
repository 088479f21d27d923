#include "viewer/ui/sdl.h"

SdlLibrary sdl;

#define FIND_FUNCTION(name) shared_library_find(handle, #name, &sdl.name, error);

bool sdl_load(Error *error) {
    void *handle = shared_library_open("libSDL2-2.0.so.0", error);
    SDL_FUNCTIONS(FIND_FUNCTION)
    return !error->message[0] ||
           FAIL_WITHIN(error, "the window needs SDL 2, which is Debian's libsdl2-2.0-0");
}
