/* A few of a picture's vertices, edges and faces, by which a view of it is judged. */
#pragma once

#include "geometry/cascade.h"
#include "geometry/lattice.h"

enum { MOST_POINTS = 256, MOST_EDGES = 256, MOST_FACES = 128, MOST_CORNERS = 400 };

typedef struct {
    double center[3], normal[3]; /* the normal points outward */
} FacePlane;

/* Two edges that meet, as the sides of a face do. */
typedef struct {
    int apex, ends[2];
    double sine;
} Corner;

/* It is large, so keep it off the stack. */
typedef struct {
    int dimension;
    int point_count, edge_count, face_count, corner_count;
    bool is_whole;                              /* it has all the vertices and edges */
    double points[MOST_POINTS * MAX_DIMENSION]; /* within the unit ball, and centred on it */
    int edges[MOST_EDGES][2];
    double lengths[MOST_EDGES];
    FacePlane faces[MOST_FACES];
    Corner corners[MOST_CORNERS];
    Ball ball; /* that the points were centred and scaled by */
} Skeleton;

static inline Cloud skeleton_cloud(const Skeleton *skeleton) {
    return (Cloud){skeleton->points, (size_t)skeleton->point_count, skeleton->dimension,
                   skeleton->dimension};
}

/* `ends` has two indices for each edge. If there are too many, it takes some of the longer ones. */
void skeleton_fill(Skeleton *skeleton, Cloud points, Span ends);
/* Adds the faces of a surface that a cascade takes into three dimensions, or some of them. */
void skeleton_add_faces(Skeleton *skeleton, const Lattice *solid, const Cascade *cascade);

/* Faults are counted so that 1 is a plain one, such as a vertex right behind another. Each takes
 * the skeleton's points as some camera sees them, in two dimensions or three. */
double faults_of_short_edges(const Skeleton *skeleton, Cloud seen);
double faults_of_close_vertices(const Skeleton *skeleton, Cloud seen);
double faults_of_narrow_corners(const Skeleton *skeleton, Cloud seen);
/* Only for two dimensions. */
double faults_of_vertices_on_edges(const Skeleton *skeleton, Cloud seen);
/* About how many steps they take together. */
double skeleton_work(const Skeleton *skeleton);
