#include "viewer/window.h"

#include "render/gl/context.h"

static const double FONT_POINTS = 13;

static bool start_video(Window *window, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const bool has_display =
        getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
    window->video_started = has_display && SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    /* With no display, SDL quietly picks a driver that shows nothing. */
    const char *driver = window->video_started ? SDL_GetCurrentVideoDriver() : "dummy";
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)
        return FAIL(error, "there is no display to open a window on; write a picture instead, as "
                           "with -o picture.png");
    /* An emulated OpenGL would only make a slow copy of the finished picture. */
    if (!gl_hardware_may_exist() && strcmp(driver, "x11") == 0) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    window->typesetter = typesetter_create("sans-serif", error);
    return window->typesetter != NULL;
}

/* X11 gives every window its pixels one to one, and tells a dense screen only by its dots. */
static double density(int display) {
    float dots = 0;
    const bool known = strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 &&
                       SDL_GetDisplayDPI(display, NULL, &dots, NULL) == 0;
    return known ? CLAMP(floor(dots / 48 + 0.25) / 2, 1, 4) : 1;
}

void window_measure(Window *window) {
    int units = 0;
    SDL_GetWindowSize(window->window, &units, NULL);
    SDL_GetRendererOutputSize(window->renderer, &window->pixel_width, &window->pixel_height);
    const double pixels_per_unit = (double)window->pixel_width / MAX(units, 1);
    window->scale = pixels_per_unit * density(MAX(SDL_GetWindowDisplayIndex(window->window), 0));
    window->mouse_scale = pixels_per_unit / window->scale;
    window->width = window->pixel_width / window->scale;
    window->height = window->pixel_height / window->scale;
}

bool window_open(Window *window, int width, int height, double extra, Error *error) {
    TRY(start_video(window, error));
    SDL_Rect room = {0, 0, MAX_SIDE, MAX_SIDE};
    SDL_GetDisplayUsableBounds(0, &room);
    const int beside = (int)lround(extra * density(0));
    const double shrinking = fmin(
        fmin((double)MAX(room.w - beside, 100) / width, (double)MAX(room.h - 40, 100) / height), 1);
    window->window = SDL_CreateWindow(
        "ndview", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)(width * shrinking) + beside,
        MAX((int)(height * shrinking), 1), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, 0) : NULL;
    if (!window->renderer)
        return FAIL(error,
                    "cannot open a window (%s); write a picture instead, as with -o picture.png",
                    SDL_GetError());
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    window_measure(window);
    return true;
}

void window_close(Window *window) {
    /* SDL wakes its event loop by a message to the window over a second X connection. If the server
     * sees the window destroyed first, Xlib ends the program with an error. */
    if (window->window)
        SDL_Delay(60);
    typesetter_free(window->typesetter);
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->window)
        SDL_DestroyWindow(window->window);
    if (window->video_started)
        SDL_Quit();
}

bool window_set_picture(Window *window, const Image *image, Error *error) {
    int width = 0, height = 0, pitch = 0;
    if (window->picture)
        SDL_QueryTexture(window->picture, NULL, NULL, &width, &height);
    if (width != image->width || height != image->height) {
        if (window->picture)
            SDL_DestroyTexture(window->picture);
        window->picture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              image->width, image->height);
    }
    void *pixels = NULL;
    if (!window->picture || SDL_LockTexture(window->picture, NULL, &pixels, &pitch) != 0)
        return FAIL(error, "cannot show the picture: %s", SDL_GetError());
    for (int y = 0; y < image->height; y++) {
        const PackedColor *from = image_row(image, y);
        uint32_t *to = (uint32_t *)pixels + (ptrdiff_t)y * (pitch / 4);
        for (int x = 0; x < image->width; x++) {
            /* A chequerboard shows through what is transparent. */
            const uint32_t behind =
                image->opaque ? 0 : (255 - (from[x] >> 24)) * ((x ^ y) & 16 ? 255U : 230U) / 255;
            to[x] = (__builtin_bswap32(from[x]) >> 8) + 0x010101 * behind;
        }
    }
    SDL_UnlockTexture(window->picture);
    return true;
}

static SDL_Color to_sdl(PackedColor color) {
    return (SDL_Color){(Uint8)color, (Uint8)(color >> 8), (Uint8)(color >> 16),
                       (Uint8)(color >> 24)};
}

static SDL_Rect to_pixels(const Window *window, Area area) {
    const int x = (int)lround(area.x * window->scale), y = (int)lround(area.y * window->scale);
    return (SDL_Rect){x, y, (int)lround((area.x + area.width) * window->scale) - x,
                      (int)lround((area.y + area.height) * window->scale) - y};
}

void window_draw_picture(const Window *window) {
    SDL_Rect place = {0};
    SDL_QueryTexture(window->picture, NULL, NULL, &place.w, &place.h);
    SDL_SetRenderDrawColor(window->renderer, 0, 0, 0, 255);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->picture, NULL, &place);
}

void window_fill(const Window *window, Area area, PackedColor color) {
    const SDL_Color fill = to_sdl(color);
    const SDL_Rect place = to_pixels(window, area);
    SDL_SetRenderDrawColor(window->renderer, fill.r, fill.g, fill.b, fill.a);
    SDL_RenderFillRect(window->renderer, &place);
}

/* Shows the right-hand end of a text's image that fits in `place`. */
static void show_text(const Window *window, const Image *text, PackedColor color, SDL_Rect place) {
    SDL_Texture *texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_ABGR8888,
                                             SDL_TEXTUREACCESS_STATIC, text->width, text->height);
    if (!texture)
        return;
    const SDL_Color tint = to_sdl(color);
    SDL_UpdateTexture(texture, NULL, text->pixels.items, text->width * (int)sizeof(PackedColor));
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_RenderCopy(window->renderer, texture,
                   &(SDL_Rect){text->width - place.w, 0, place.w, text->height}, &place);
    SDL_DestroyTexture(texture);
}

void window_write(const Window *window, Area area, Alignment alignment, PackedColor color,
                  const char *text) {
    Image image = {0};
    if (text[0] &&
        typesetter_render(window->typesetter, text, FONT_POINTS * window->scale, 0, &image)) {
        const SDL_Rect room = to_pixels(window, area);
        const int width = MIN(image.width, room.w);
        show_text(window, &image, color,
                  (SDL_Rect){room.x + (room.w - width) * (int)alignment / 2,
                             room.y + (room.h - image.height) / 2, width, image.height});
    }
    image_free(&image);
}

void window_write_banner(const Window *window, Area area, PackedColor color, PackedColor backing,
                         const char *text) {
    const double margin = 8, width = fmax(area.width - 2 * margin, 50) * window->scale;
    Image image = {0};
    if (text[0] &&
        typesetter_render(window->typesetter, text, FONT_POINTS * window->scale, width, &image)) {
        const double height = image.height / window->scale + 2 * margin,
                     top = area.y + area.height - height;
        window_fill(window, (Area){area.x, top, area.width, height}, backing);
        const SDL_Rect corner = to_pixels(window, (Area){area.x + margin, top + margin, 0, 0});
        show_text(window, &image, color, (SDL_Rect){corner.x, corner.y, image.width, image.height});
    }
    image_free(&image);
}
