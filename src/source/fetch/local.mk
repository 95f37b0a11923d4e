libcore_la_SOURCES += %D%/coder.c %D%/coder.h %D%/command.c %D%/copy.c %D%/copy.h %D%/fetch.c %D%/fetch.h \
	%D%/hosts.c %D%/hosts.h %D%/index.c %D%/index.h %D%/remote.c %D%/remote.h %D%/secrets.c %D%/secrets.h \
	%D%/template.c %D%/template.h
libcore_la_SOURCES += %D%/discreet.c %D%/discreet.h
libcore_la_SOURCES += %D%/address.c %D%/address.h
