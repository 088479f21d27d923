#include "figure/words.h"

#include "figure/labels.h"
#include "figure/legend.h"

/* A line that is too long is set smaller. */
static bool add_caption(const Lettering *lettering, const Drawing *drawing, const char *caption) {
    double y = drawing->height + 0.75 * lettering->size;
    for (const char *start = caption; *start; y += CAPTION_LINE * lettering->size) {
        const Slice line = {start, strcspn(start, "\n")};
        ArtItem item = lettering_item(lettering, CLASS_CAPTION, 1);
        item.is_users = true;
        item.size *= (float)CLAMP(
            0.96 * drawing->width / (lettering_width(lettering, line, item.size) + 1e-9), 0.05, 1);
        TRY(artwork_add_text(lettering->artwork, item, (double[]){drawing->width / 2.0, y}, line));
        start += line.length + (start[line.length] != '\0');
    }
    return true;
}

static bool has_legend(const Words *words) {
    return words->drawing->projection->view->has_legend && words->legend_width > 0;
}

bool words_exist(const Words *words) {
    const View *view = words->drawing->projection->view;
    return view_has_labels(view) || view->mark_count || words->caption[0] || has_legend(words);
}

bool words_add(const Lettering *lettering, const Words *words) {
    double *origin = lettering->artwork->origin;
    vector_copy(origin, words->corner, 2);
    TRY(labels_add(lettering, words->drawing) &&
        add_caption(lettering, words->drawing, words->caption));
    vector_copy(origin, (double[]){words->legend_left, 0}, 2);
    return !has_legend(words) ||
           legend_add(lettering, words->drawing, words->legend_width, words->legend_height);
}
