/* What the settings leave open about a picture, chosen to suit the shape. It depends on the whole
 * shape and not on the section, so that nothing flickers during a sweep. */
#pragma once

#include "scene/view.h"

/* These three are in the order of their options' choices. */
typedef enum { STYLE_AUTO, STYLE_WIRE, STYLE_TUBES, STYLE_SOLID, STYLE_GLASS, STYLE_OUTLINE } Style;
typedef enum { BY_AUTO, BY_NONE, BY_DEPTH, BY_CELL, BY_TYPE, BY_FILE, BY_AXIS } ColorBy;
typedef enum { EDGES_AUTO, EDGES_ALL, EDGES_VISIBLE, EDGES_NONE } Edges;

typedef struct {
    Style style;
    ColorBy color_by;
    int color_axis;
    PackedColor color, background;
    int colormap;
    bool light_palette;
    Edges edges;
    bool curved; /* as the shape is */
    bool smooth;
    bool has_faces; /* the style fills them */
    bool ghost, stereo;
    bool seams;          /* lines where faces pass through each other */
    bool painted;        /* with the colours of its vertices */
    bool uses_cells;     /* for colours, culling, hiding or shrinking */
    double crowding;     /* about how many edges a frame shows */
    double line_width;   /* for a picture 1024 pixels high, unless the user gave one */
    double strut_radius; /* in the shape's units */
    double opacity;
    double haze;  /* how far the farthest edges fade into the background, to untangle a crowd */
    int top_rank; /* the highest that the picture needs of the section */
} Look;

bool look_choose(Look *look, const View *view, const Shape *shape, Error *error);
