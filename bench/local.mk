noinst_PROGRAMS += %D%/rewrite
%C%_rewrite_SOURCES = %D%/rewrite.c
%C%_rewrite_LDADD = libcore.la
