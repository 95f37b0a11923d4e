/* libmicrohttpd, which is opened on first use: with the TLS library that it links, it would slow every command. */
#ifndef LAV_SERVER_MHD_H
#define LAV_SERVER_MHD_H

#include <microhttpd.h>

#include "base/library.h"

/* clang-format off */
#define MHD_FUNCTIONS(X) \
    X(MHD, add_response_header) \
    X(MHD, create_response_from_buffer) \
    X(MHD, create_response_from_callback) \
    X(MHD, destroy_response) \
    X(MHD, get_connection_info) \
    X(MHD, lookup_connection_value) \
    X(MHD, queue_response) \
    X(MHD, quiesce_daemon) \
    X(MHD, start_daemon) \
    X(MHD, stop_daemon)
/* clang-format on */

extern struct Mhd { MHD_FUNCTIONS(LAV_IMPORT_MEMBER) } lav_MHD;

LavStatus mhd_load(LavError **err);

#endif
