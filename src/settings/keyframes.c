#include "settings/keyframes.h"

#include "expression/open.h"
#include "values/color_names.h"
#include "values/moving.h"

void keyframes_free(Keyframes *keyframes) {
    for (size_t i = 0; i < keyframes->count; i++)
        settings_free(&keyframes->items[i].settings);
    RELEASE(keyframes);
}

static double ease(Easing easing, double t) {
    switch (easing) {
    case EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    case EASE_STEP:
        return 0;
    default:
        return t;
    }
}

/* The `nth` of those in `settings` that compete with `setting`, or NULL. */
static const Setting *find_rival(const Settings *settings, const Setting *setting, size_t nth) {
    for (size_t i = 0; i < settings->count; i++)
        if (settings_are_rivals(&settings->items[i], setting) && nth-- == 0)
            return &settings->items[i];
    return NULL;
}

bool keyframes_refuse(const Setting *from, const Setting *to, Error *error) {
    return FAIL(error,
                "keyframes cannot blend \"%s\" from '%s' to '%s': name the same planes, cuts or "
                "cameras in both, in the same order, or use the easing \"step\"",
                OPTIONS[from->id].name, from->value, to ? to->value : "nothing");
}

/* Whether this keyframe is the one to speak for `setting`: the last at or before `time` that names
 * it, or else the first. `next` becomes the one after it that names it, if any. */
static bool is_current(const Keyframes *keyframes, const Keyframe *key, const Setting *setting,
                       double time, const Keyframe **next) {
    *next = NULL;
    for (const Keyframe *other = keyframes->items;
         other < keyframes->items + keyframes->count && !*next; other++) {
        if (other == key || !find_rival(&other->settings, setting, 0))
            continue;
        if (other < key ? key->time > time : other->time <= time)
            return false;
        *next = other > key ? other : NULL;
    }
    return true;
}

/* The next keyframe's value for the same thing, or NULL. */
static const Setting *find_successor(const Keyframe *key, const Setting *setting,
                                     const Keyframe *next) {
    size_t nth = 0;
    for (const Setting *earlier = key->settings.items; earlier < setting; earlier++)
        nth += settings_are_rivals(earlier, setting);
    const Setting *to = find_rival(&next->settings, setting, nth);
    return to && to->id == setting->id ? to : NULL;
}

/* A shape is blended as text, before it is read. */
static bool blend_shape(Setting *current, const Setting *to, double share, Error *error) {
    Text blend = {0};
    bool are_alike = false;
    bool ok = !to || numbers_blend(&blend, slice_of(current->value), slice_of(to->value), share,
                                   &are_alike);
    if (ok && (!are_alike || (current->id == OPT_SHAPE && !shape_name_parses(text_string(&blend)))))
        ok = FAIL(error,
                  "keyframes cannot blend the shape from '%.200s' to '%.200s', since they differ "
                  "in more than "
                  "numbers that can move; use the easing \"step\", or two shots",
                  current->value, to ? to->value : "another kind");
    if (ok && blend.count)
        SWAP(char *, current->value, blend.items);
    text_free(&blend);
    return ok;
}

/* The colour after the last "=", or 0. */
static PackedColor highlight_color(const char *value) {
    const char *sign = strrchr(value, '=');
    PackedColor color = 0;
    return sign && color_parse(sign + 1, &color, &(Error){0}) ? color : 0;
}

/* Highlights of other elements, or without colours, change on arrival. */
static bool blend_highlight(Setting *current, const Setting *to, double share) {
    const PackedColor first = highlight_color(current->value),
                      last = to ? highlight_color(to->value) : 0;
    const size_t length = first ? (size_t)(strrchr(current->value, '=') + 1 - current->value) : 0;
    if (!first || !last || strncmp(current->value, to->value, length) != 0)
        return true;
    double rgba[4];
    color_unpack(color_mix(first, last, share), rgba);
    Text blend = {0};
    text_format(&blend, "%.*s#%02lx%02lx%02lx", (int)length, current->value, lround(255 * rgba[0]),
                lround(255 * rgba[1]), lround(255 * rgba[2]));
    const bool ok = !blend.failed;
    if (ok)
        SWAP(char *, current->value, blend.items);
    text_free(&blend);
    return ok;
}

/* The setting has just been put at the end of `current`. */
static bool add_tween(Settings *current, Tweens *tweens, const Keyframe *key,
                      const Setting *setting, const Keyframe *next, double time, Error *error) {
    const double share = ease(next->easing, fmax(time - key->time, 0) / (next->time - key->time));
    const size_t place = current->count - 1;
    const Setting *to = find_successor(key, setting, next);
    if (share > 0 && OPTIONS[setting->id].traits & IS_SHAPE)
        return blend_shape(&current->items[place], to, share, error);
    if (share > 0 && setting->id == OPT_HIGHLIGHT)
        return blend_highlight(&current->items[place], to, share);
    const bool is_color = OPTIONS[setting->id].kind == KIND_COLOR;
    if (share == 0 || !(is_color || setting_numbers(setting).length))
        return true;
    if (!to || setting_picture(to))
        return keyframes_refuse(setting, to, error);
    return PUSH(tweens, (Tween){place, to, share});
}

static bool find_current(const Keyframes *keyframes, double time, Settings *current, Tweens *tweens,
                         Error *error) {
    for (size_t k = 0; k < keyframes->count; k++) {
        const Keyframe *key = &keyframes->items[k], *next = NULL;
        for (size_t i = 0; i < key->settings.count; i++) {
            const Setting *setting = &key->settings.items[i];
            if (!is_current(keyframes, key, setting, time, &next))
                continue;
            TRY(settings_put_copy(current, setting));
            if (next)
                TRY(add_tween(current, tweens, key, setting, next, time, error));
        }
    }
    return true;
}

bool keyframes_apply(const Keyframes *keyframes, double time, Settings *settings, Tweens *tweens,
                     Error *error) {
    Settings current = {0};
    tweens->count = 0;
    const bool ok = find_current(keyframes, time, &current, tweens, error) &&
                    settings_override(settings, &current);
    /* They have gone to the end of the settings, in their order. */
    for (size_t i = 0; ok && i < tweens->count; i++)
        tweens->items[i].place += settings->count - current.count;
    settings_free(&current);
    return ok;
}
