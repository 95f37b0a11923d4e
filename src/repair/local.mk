libcore_la_SOURCES += %D%/contenders.c %D%/contenders.h %D%/credit.c %D%/credit.h %D%/discover.c %D%/discover.h \
	%D%/examples.c %D%/examples.h %D%/filter.c %D%/filter.h %D%/frame.c %D%/frame.h %D%/guess.c %D%/guess.h \
	%D%/guess_parts.c %D%/held.c %D%/held.h %D%/letters.h %D%/mending.c %D%/mending.h %D%/nearest.c %D%/nearest.h \
	%D%/outvote.c %D%/outvote.h %D%/placeholders.c %D%/placeholders.h %D%/poll.c %D%/poll.h %D%/repair.c %D%/repair.h \
	%D%/respell.h %D%/respell_known.c %D%/respell_rare.c %D%/rewrite.c %D%/rewrite.h %D%/rule.c %D%/rule.h \
	%D%/rule_parse.c %D%/slip.c %D%/slip.h %D%/spellings.c %D%/spellings.h %D%/stencil.c %D%/stencil.h \
	%D%/stencil_match.c %D%/teach.c %D%/votes.c %D%/votes.h %D%/witness.c %D%/witness.h
