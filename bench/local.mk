noinst_PROGRAMS += %D%/answer %D%/rewrite
%C%_answer_SOURCES = %D%/answer.c %D%/clock.h
%C%_answer_LDADD = libcore.la
%C%_rewrite_SOURCES = %D%/rewrite.c %D%/clock.h
%C%_rewrite_LDADD = libcore.la
noinst_PROGRAMS += %D%/signature
%C%_signature_SOURCES = %D%/signature.c %D%/clock.h
%C%_signature_LDADD = libcore.la
