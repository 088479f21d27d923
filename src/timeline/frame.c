#include "timeline/frame.h"

void frame_maker_free(FrameMaker *maker) {
    shot_player_free(maker->players[0]);
    shot_player_free(maker->players[1]);
    *maker = (FrameMaker){0};
}

bool frame_make(FrameMaker *maker, const Timeline *timeline, double number, Purpose purpose,
                Frame *frame, Error *error) {
    const Shot *first = timeline->shots.items, *shot = first + timeline->shots.count - 1;
    while (shot > first && number <= shot->entered_after)
        shot--;
    *frame = (Frame){.count = 1, .seconds = number / timeline->fps};
    if (shot > first && number < shot->entered_by) {
        frame->progress = (number - shot->entered_after) / (shot->entered_by - shot->entered_after);
        if (purpose == FOR_PICTURE)
            frame->count = 2;
        if (purpose == FOR_PICTURE || frame->progress <= 0.5)
            shot--;
    }
    for (int i = 0; i < frame->count; i++, shot++) {
        if (!maker->players[i])
            TRY(maker->players[i] = shot_player_create());
        TRY(shot_play(maker->players[i], shot, CLAMP(number - shot->start, 0, shot->frames),
                      purpose, &frame->shots[i], error));
    }
    return true;
}
