libcore_la_SOURCES += src/api/wrap.c
libcore_la_SOURCES += %D%/job.h %D%/wrap.c %D%/wrap.h %D%/carry.c %D%/carry.h %D%/settings.c %D%/settings.h \
	%D%/territory.c %D%/territory.h %D%/draft.c %D%/draft.h %D%/write.c %D%/seal.c %D%/seal.h
libcore_la_SOURCES += %D%/site.c %D%/site.h %D%/paging.c %D%/paging.h %D%/records.c %D%/records.h %D%/maps.c \
	%D%/maps.h %D%/sample.c %D%/sample.h %D%/survey.c %D%/survey.h %D%/steps.c %D%/steps.h %D%/views.c %D%/views.h \
	%D%/late.c %D%/late.h %D%/dates.c %D%/dates.h %D%/describe.c %D%/describe.h
libcore_la_SOURCES += %D%/key_forms.c %D%/key_forms.h %D%/recipe.h %D%/series.c %D%/series.h %D%/earlier.c %D%/earlier.h %D%/pairing.c %D%/pairing.h \
	%D%/evidence.h %D%/agreement.c %D%/likeness.c %D%/match.c %D%/match.h %D%/kinship.c %D%/candidates.c %D%/factor.c \
	%D%/coding.c %D%/spellings.c %D%/pieces.c %D%/joining.c %D%/weigh.c %D%/doubts.c %D%/misses.c %D%/traits.c \
	%D%/explain.c %D%/inherit.c %D%/pairs.c %D%/settle.c %D%/propose.c %D%/propose.h
libcore_la_SOURCES += %D%/choose.c %D%/choose.h %D%/contour.c %D%/contour.h %D%/relink.c %D%/screen.c %D%/write_json.c
libcore_la_SOURCES += %D%/stream.c %D%/stream.h
