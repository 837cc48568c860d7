# Installing and packaging. PREFIX and DESTDIR have their usual meanings.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*GRUNDY_VERSION "\(.*\)"/\1/p' include/grundy.h)
PUBLIC := $(BUILD)/public

# Systems other than macOS are taken to use ELF.
ifeq ($(SYSTEM),Darwin)
SONAME := libgrundy.0.dylib
LINKER_NAME := libgrundy.dylib
SHARED_FLAGS := -dynamiclib -Wl,-headerpad_max_install_names
JOIN_AND_HIDE = $(CC) -r -nostdlib -Wl,-exported_symbol,'_grundy_*' $^ -o $@
REGISTER_LIBRARY = install_name_tool -id "$(LIBDIR)/$(SONAME)" "$(DESTDIR)$(LIBDIR)/$(SONAME)"
else
SONAME := libgrundy.so.0
LINKER_NAME := libgrundy.so
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
JOIN_AND_HIDE = $(CC) -r -nostdlib $^ -o $@ && $(OBJCOPY) -w -G 'grundy_*' $@
# On the BSDs, a bare ldconfig would forget the other folders.
REGISTER_LIBRARY = [ "$(SYSTEM):$(DESTDIR):$(PREFIX)" != Linux::/usr/local ] || ldconfig || true
endif

.PHONY: install uninstall dist deb

all: $(PUBLIC)/libgrundy.a $(PUBLIC)/$(SONAME)

# One object that shows only the names of grundy.h, so that no other can clash with a host's.
$(PUBLIC)/grundy.o: $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@$(JOIN_AND_HIDE)

$(PUBLIC)/libgrundy.a: $(PUBLIC)/grundy.o
	@rm -f $@
	@$(AR) rcs $@ $^

$(PUBLIC)/$(SONAME): $(PUBLIC)/grundy.o
	@$(LINK) $(SHARED_FLAGS) $(LIBRARIES)

# Each is SOURCE:DESTINATION, with the folder's variable in front of the destination.
INSTALLED := include/grundy.h:INCLUDEDIR/grundy.h \
    $(PUBLIC)/libgrundy.a:LIBDIR/libgrundy.a \
    $(PUBLIC)/$(SONAME):LIBDIR/$(SONAME) \
    docs/grundy.1:DATADIR/man/man1/grundy.1 \
    .packaging/completion.bash:DATADIR/bash-completion/completions/grundy \
    .packaging/completion.zsh:DATADIR/zsh/site-functions/_grundy \
    .packaging/completion.fish:DATADIR/fish/vendor_completions.d/grundy.fish \
    grammar/editors/syntax.vim:DATADIR/vim/vimfiles/syntax/grundy.vim \
    grammar/editors/detect.vim:DATADIR/vim/vimfiles/ftdetect/grundy.vim \
    grammar/editors/grundy.tmLanguage.json:DATADIR/grundy/textmate/grundy.tmLanguage.json \
    grammar/editors/extension.js:DATADIR/grundy/textmate/extension.js \
    grammar/editors/language.json:DATADIR/grundy/textmate/language.json \
    grammar/editors/package.json:DATADIR/grundy/textmate/package.json \
    $(foreach file,$(wildcard games/*.game games/*/*.game games/*/*/*.game games/*/*/*/*.game),$(file):DATADIR/grundy/$(file)) \
    $(foreach file,README.md $(wildcard docs/*.md docs/*.svg docs/*.png),$(file):DATADIR/doc/grundy/$(file))

source_of = $(firstword $(subst :, ,$1))
place_of = $(lastword $(subst :, ,$1))
folder_of = $(firstword $(subst /, ,$(call place_of,$1)))
destination_of = "$(DESTDIR)$($(call folder_of,$1))/$(patsubst $(call folder_of,$1)/%,%,$(call place_of,$1))"

# The arguments are the mode, the source and the destination.
install_file = (umask 022 && mkdir -p "$$(dirname $3)") && install -m $1 $2 $3

install: all
	$(call install_file,755,$(BUILD)/grundy,"$(DESTDIR)$(BINDIR)/grundy")
	@$(foreach pair,$(INSTALLED),$(call install_file,644,$(call source_of,$(pair)),$(call destination_of,$(pair))) &&) true
	@ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(LINKER_NAME)"
	@mkdir -p "$(DESTDIR)$(LIBDIR)/pkgconfig"
	@sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' \
	    -e 's|@LIBRARIES@|$(LIBRARIES)|' .packaging/grundy.pc.in > "$(DESTDIR)$(LIBDIR)/pkgconfig/grundy.pc"
	@$(REGISTER_LIBRARY)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/grundy" "$(DESTDIR)$(LIBDIR)/$(LINKER_NAME)" "$(DESTDIR)$(LIBDIR)/pkgconfig/grundy.pc"
	@rm -f $(foreach pair,$(INSTALLED),$(call destination_of,$(pair)))
	@find "$(DESTDIR)$(DATADIR)/grundy" "$(DESTDIR)$(DATADIR)/doc/grundy" -depth -type d -empty -delete 2>/dev/null || true

DISTRIBUTED := Makefile README.md .ci .packaging .clang-format .clang-tidy .flake8 docs games grammar include src tests
DIST := grundy-$(VERSION)

# The files are copied under their new name, since each tar has its own way to rename them.
dist:
	@rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)
	@find $(DISTRIBUTED) \( -name __pycache__ -o -name node_modules \) -prune -o ! -type d -print | \
	    tar -cf - -T - | tar -xf - -C $(BUILD)/$(DIST)
	cd $(BUILD) && find $(DIST) ! -type d | LC_ALL=C sort | \
	    tar --numeric-owner -czf $(DIST).tar.gz -T -
	@rm -rf $(BUILD)/$(DIST)

deb: | $(AFTER_DEPS)
	@sh .packaging/deb.sh "$(MAKE)" $(BUILD) $(VERSION)
