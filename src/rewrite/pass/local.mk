libcore_la_SOURCES += %D%/aggregate_early.c %D%/chain_optionals.c %D%/drop_distinct.c %D%/flatten_joins.c \
	%D%/keys.c %D%/keys.h %D%/merge_optionals.c %D%/merge_scans.c %D%/order_joins.c %D%/pass.c %D%/pass.h \
	%D%/prune_columns.c %D%/prune_empty.c %D%/push_filters.c %D%/store_keys.c
libcore_la_SOURCES += %D%/expand.h %D%/expand_virtuals.c %D%/open_guards.c
libcore_la_SOURCES += %D%/partials.c %D%/partials.h
libcore_la_SOURCES += %D%/expand_merges.c %D%/merge_forms.c %D%/merge_forms.h %D%/merge_reading.c
libcore_la_SOURCES += %D%/bare_branches.c %D%/unfolded.c %D%/unfolded.h
libcore_la_SOURCES += %D%/choose_start.c %D%/gauged.h %D%/outgrown.c
