# The page becomes assets.c: as a tarball ships it, or built by Node.js, or else empty.
page = $(srcdir)/%D%
page_sources = .npmrc README.md index.html no_assets.c package.json package-lock.json src tools tsconfig.json

if HAVE_MHD
lavish_SOURCES += src/server/assets.h
nodist_lavish_SOURCES = %D%/assets.c
endif
CLEANFILES = %D%/assets.c %D%/sources.sum
EXTRA_DIST += src/server/openapi

if BUILD_PAGE
# Rewritten only when a source is added, changed or removed. Otherwise nothing is written, so that the linters
# can run make beside the tests.
%D%/sources.sum: always
	@$(MKDIR_P) %D%
	@sums=$$(cd $(page) && find $(page_sources) ../openapi -type f -exec cksum {} + | sort); \
	    echo "$$sums" | cmp -s - $@ || echo "$$sums" >$@

%D%/assets.c: %D%/sources.sum
	$(AM_V_GEN)$(srcdir)/scripts/npm-install $(page) && $(NODE) $(page)/tools/build.js $@
else
%D%/assets.c: $(page)/$(PAGE_FILE)
	$(AM_V_GEN)$(MKDIR_P) %D% && cat $(page)/$(PAGE_FILE) >$@
endif

dist-hook: %D%/assets.c
	@if cmp -s %D%/assets.c $(page)/no_assets.c; then \
		echo "error: a tarball ships the built page, and building it takes Node.js and npm" >&2; exit 1; fi
	$(MKDIR_P) $(distdir)/%D%
	for source in $(page_sources); do cp -pR $(page)/$$source $(distdir)/%D% || exit; done
	cp %D%/assets.c $(distdir)/%D%/shipped_assets.c

.PHONY: always
