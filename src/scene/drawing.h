/* A frame ready to be rendered. What a style means has been decided: a renderer sees only batches
 * of lines, tubes and triangles, and how each is to be coloured, tested and blended. */
#pragma once

#include "scene/color.h"
#include "scene/figure.h"
#include "scene/lens.h"

typedef enum {
    LINES, /* flat and round-ended, of a width in pixels; a vertex is a disc */
    TUBES, /* capsules, of a radius in eye space over the point's weight; a vertex is a ball */
    TRIANGLES,
} Primitive;

typedef enum {
    PIGMENT_INK,   /* the batch's */
    PIGMENT_OWN,   /* each segment's or triangle's */
    PIGMENT_MAP,   /* the colour map's, at the point's shade */
    PIGMENT_PAINT, /* the points' own */
} Pigment;

/* The built-in effects. */
typedef enum { FINISH_FLAT, FINISH_MATTE, FINISH_GLOSSY, FINISH_GLASS } Finish;

typedef enum { TEST_ALWAYS, TEST_NEARER, TEST_FARTHER } DepthTest;

typedef enum {
    BLEND_OPAQUE, /* only wholly covered samples, which also set the depth */
    BLEND_OVER,   /* in the order given */
    BLEND_RIM,    /* as BLEND_OVER, but only the pixels that BLEND_OPAQUE left out */
    BLEND_VEIL,   /* all layers at once, in no order */
    BLEND_DEPTH,  /* sets the depth and draws nothing */
} Blend;

typedef struct {
    const char *part; /* "faces", "edges", "vertices", or "guides", which take no user's effect */
    Finish finish;
    Primitive primitive;
    size_t first, count; /* among the drawing's segments, far to near, or the figure's triangles */
    Pigment pigment;
    PackedColor ink;
    float opacity;
    float haze; /* the share of the background's colour at depth 1 */
    float size; /* a line's width or a tube's radius */
    float dash; /* the pixels from one dash to the next; 0 for a whole line */
    DepthTest test;
    Blend blend;
} Batch;

/* A point of the figure after every camera. */
typedef struct {
    float eye[3];
    float enlargement; /* by the cameras above 3-D: the inverse of the weight */
    float x, y;        /* in pixels, from the top left corner */
    float depth;       /* 0 at the near end, 1 at the far, and linear across the picture */
    float perspective; /* the inverse of clip space's w, by which to interpolate */
    float shade;       /* 0..1 along the colour map */
} Projected;

enum { MAX_BATCHES = 8 };

typedef struct {
    int width, height;
    PackedColor background;
    const Figure *figure;
    Lens lens;
    Interval distances; /* from the eye along its axis, at depth 0 and depth 1 */
    Form shade;
    PackedColor colormap[COLORMAP_SIZE];
    const char *texture; /* a PNG file, for triangles; may be NULL */
    float face_offset;   /* pushes triangles back by their depth's change over this many pixels */

    ARRAY(Projected) points;
    Floats normals; /* in eye space and toward the eye: nine numbers for each triangle */
    Segments segments;
    int batch_count;
    Batch batches[MAX_BATCHES];
} Drawing;

/* Triangles are also pushed back by this much depth, so that edges win on faces seen square on. */
#define FACE_BIAS 2e-4F

/* Faces in one plane, and tubes along one line, are set this little apart so that they never fight:
 * faces by their numbers modulo FACE_LAYERS, and tubes by their shades. */
#define LAYER_BIAS 3e-4F
enum { FACE_LAYERS = 61 };

/* Triangles need several samples a pixel for smooth edges. Lines and tubes work out their own. */
enum { TRIANGLE_SAMPLES = 4 };

static inline int drawing_samples(const Drawing *drawing) {
    return drawing->figure->triangles.count ? TRIANGLE_SAMPLES : 1;
}

/* Depth is slope * u + offset, where u is 1 / distance or, with no perspective, the distance. */
typedef struct {
    double slope, offset;
} DepthMap;

DepthMap drawing_depth_map(const Drawing *drawing);

/* Fills in the points and the distances, from the figure, the lens and the size. `margin` is the
 * radius of the thickest tube. */
bool drawing_project(Drawing *drawing, double margin);

void drawing_free(Drawing *drawing);
