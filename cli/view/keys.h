// What the viewer's mouse and keys do, for --help and for its start.
#ifndef CLI_VIEW_KEYS_H
#define CLI_VIEW_KEYS_H

#define VIEW_KEYS                                                                                  \
    "  drag, wheel        orbit and zoom\n"                                                        \
    "  right drag         move the head\n"                                                         \
    "  shift and drag     turn the head\n"                                                         \
    "  up, down           more wind, less wind\n"                                                  \
    "  space              pause\n"                                                                 \
    "  R                  start again\n"                                                           \
    "  Q, escape          quit\n"

#endif
