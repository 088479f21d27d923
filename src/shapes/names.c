#include "shapes/names.h"

#include "os/resource.h"
#include "shapes/operations.h"

#include <ctype.h>

const NamedShape NAMED_SHAPES[] = {
    {"point", "simplex(0)"},
    {"segment", "x"},
    {"triangle", "{3}"},
    {"square", "{4}"},
    {"pentagon", "{5}"},
    {"hexagon", "{6}"},
    {"pentagram", "{5/2}"},
    {"tetrahedron", "{3,3}"},
    {"cube", "{4,3}"},
    {"octahedron", "{3,4}"},
    {"dodecahedron", "{5,3}"},
    {"icosahedron", "{3,5}"},
    {"small-stellated-dodecahedron", "{5/2,5}"},
    {"great-dodecahedron", "{5,5/2}"},
    {"great-stellated-dodecahedron", "{5/2,3}"},
    {"great-icosahedron", "{3,5/2}"},
    {"truncated-tetrahedron", "x3x3o"},
    {"cuboctahedron", "o4x3o"},
    {"truncated-cube", "x4x3o"},
    {"truncated-octahedron", "x3x4o"},
    {"rhombicuboctahedron", "x4o3x"},
    {"truncated-cuboctahedron", "x4x3x"},
    {"icosidodecahedron", "o5x3o"},
    {"truncated-dodecahedron", "x5x3o"},
    {"truncated-icosahedron", "x3x5o"},
    {"rhombicosidodecahedron", "x5o3x"},
    {"truncated-icosidodecahedron", "x5x3x"},
    {"rhombic-dodecahedron", "dual(o4x3o)"},
    {"rhombic-triacontahedron", "dual(o5x3o)"},
    {"5-cell", "{3,3,3}"},
    {"pentachoron", "{3,3,3}"},
    {"8-cell", "{4,3,3}"},
    {"tesseract", "{4,3,3}"},
    {"hypercube", "{4,3,3}"},
    {"16-cell", "{3,3,4}"},
    {"hexadecachoron", "{3,3,4}"},
    {"24-cell", "{3,4,3}"},
    {"icositetrachoron", "{3,4,3}"},
    {"120-cell", "{5,3,3}"},
    {"hecatonicosachoron", "{5,3,3}"},
    {"600-cell", "{3,3,5}"},
    {"hexacosichoron", "{3,3,5}"},
    {"icosahedral-120-cell", "{3,5,5/2}"},
    {"small-stellated-120-cell", "{5/2,5,3}"},
    {"great-120-cell", "{5,5/2,5}"},
    {"grand-120-cell", "{5,3,5/2}"},
    {"great-stellated-120-cell", "{5/2,3,5}"},
    {"grand-stellated-120-cell", "{5/2,5,5/2}"},
    {"great-grand-120-cell", "{5,5/2,3}"},
    {"great-icosahedral-120-cell", "{3,5/2,5}"},
    {"grand-600-cell", "{3,3,5/2}"},
    {"great-grand-stellated-120-cell", "{5/2,3,3}"},
    {"rectified-5-cell", "o3x3o3o"},
    {"bitruncated-5-cell", "o3x3x3o"},
    {"rectified-tesseract", "o4x3o3o"},
    {"truncated-tesseract", "x4x3o3o"},
    {"runcinated-tesseract", "x4o3o3x"},
    {"omnitruncated-tesseract", "x4x3x3x"},
    {"rectified-24-cell", "o3x4o3o"},
    {"truncated-24-cell", "x3x4o3o"},
    {"bitruncated-24-cell", "o3x4x3o"},
    {"rectified-120-cell", "o5x3o3o"},
    {"truncated-120-cell", "x5x3o3o"},
    {"rectified-600-cell", "o3x3o5o"},
    {"truncated-600-cell", "x3x3o5o"},
    {"omnitruncated-120-cell", "x5x3x3x"},
    {"hexateron", "simplex(5)"},
    {"penteract", "cube(5)"},
    {"demipenteract", "demicube(5)"},
    {"hexeract", "cube(6)"},
    {"1_21", "demicube(5)"},
    {"2_21", "x3o3o3o3o *c3o"},
    {"1_22", "o3o3o3o3o *c3x"},
    {"3_21", "x3o3o3o3o3o *d3o"},
    {"2_31", "x3o3o3o3o3o *c3o"},
    {"1_32", "o3o3o3o3o3o *c3x"},
    {"4_21", "x3o3o3o3o3o3o *e3o"},
    {"2_41", "x3o3o3o3o3o3o *c3o"},
    {"1_42", "o3o3o3o3o3o3o *c3x"},
    {0},
};

const char *names_find(Slice name) {
    for (const NamedShape *shape = NAMED_SHAPES; shape->name; shape++) {
        size_t i = 0;
        while (i < name.length &&
               shape->name[i] ==
                   (name.start[i] == ' ' ? '-' : tolower((unsigned char)name.start[i])))
            i++;
        if (i == name.length && !shape->name[i])
            return shape->expression;
    }
    return NULL;
}

void names_describe(Text *text) {
    text_add(text, "Names\n");
    for (const NamedShape *shape = NAMED_SHAPES; shape->name; shape++)
        text_format(text, "  %-32s%s\n", shape->name, shape->expression);
    text_add(text,
             "\nFamilies\n"
             "  cube(N)  simplex(N)  cross(N)  demicube(N)  permutohedron(N), or N-cube and so on\n"
             "  polygon(P)  polygon(P/Q)\n"
             "\nSchlaefli symbols and Coxeter diagrams\n"
             "  {5,3,3}  5,3,3  {5/2,5,3}  x3x3o5o  x3o3o3o3o *c3o\n"
             "\nOperations, on an expression or a \"quoted file\"\n"
             "  A * B");
    for (const Operation *operation = OPERATIONS; operation->name; operation++)
        text_format(text, "  %s(%s)", operation->name, operation->arguments);
    text_add(text, "\n\nBundled files\n");
    for (const Resource *file = resources; file->name; file++)
        if (strcmp(file->folder, "polytopes") == 0)
            text_format(text, "  %s\n", file->name);
}
