/* The actions of the command `stream`, and the options that they share. */
#ifndef LAV_CLI_STREAM_H
#define LAV_CLI_STREAM_H

#include "cli/session.h"

extern const Option option_time, option_lateness, option_idle, option_follow, option_drain, option_header,
    option_set_aside, option_checkpoint, option_job, option_stream_format, option_stream_output;

#define READING_STREAMS                                                                                                \
    &option_time, &option_lateness, &option_idle, &option_follow, &option_drain, &option_input_format,                 \
        &option_separator, &option_header, &option_set_aside, &option_strict, &option_checkpoint, &option_job
#define WRITING_STREAMS &option_stream_format, &option_stream_output, &option_overwrite, &option_excel

/* Calls `run` with what those options say, and with the operands as the streams. */
Outcome with_streams(Session *session, Outcome (*run)(Session *session, const LavStreamOptions *stream));

extern const Command stream_copy_command, stream_join_command, stream_work_command;
extern const Command stream_profile_command, stream_relate_command;

#endif
