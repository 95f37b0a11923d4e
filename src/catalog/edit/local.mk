libcore_la_SOURCES += %D%/basis.c %D%/basis.h %D%/change.c %D%/change.h %D%/diff.c %D%/diff.h %D%/editor.c \
	%D%/editor.h %D%/erase.c %D%/insert.c %D%/keys.c %D%/layout.c %D%/layout.h %D%/names.c %D%/ontology.c \
	%D%/ontology.h %D%/place.c %D%/relations.c %D%/removing.c %D%/renaming.c %D%/replace.c %D%/spell.c \
	%D%/terms.c %D%/terms.h
