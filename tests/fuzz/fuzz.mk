# make fuzz                    each target for FUZZ_SECONDS, keeping what it learns under build/fuzz/corpus
# make fuzz FUZZ_RUNS=2000     a short run from a fixed seed
# make fuzz-dot                one target: syntax, dot or program

FUZZ_SECONDS ?= 900
FUZZ_CFLAGS ?= -O1 -g
FUZZ_TARGETS := syntax dot program
FUZZ_BUILD := build/fuzz
FUZZ_LENGTH = $(if $(FUZZ_RUNS),-seed=1 -runs=$(FUZZ_RUNS),-max_total_time=$(FUZZ_SECONDS))

.PHONY: fuzz fuzzers $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

# clang 14 counts NULL + 0, the end of an empty vector, as a pointer overflow; C2y (N3322) defines it.
fuzzers: | $(AFTER_DEPS)
	@$(MAKE) CC=clang CFLAGS='$(FUZZ_CFLAGS) -Werror' SANITIZE=fuzzer-no-link,address,undefined BUILD=$(FUZZ_BUILD) \
	    UNSANITIZED=pointer-overflow \
	    $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzz_%)
	@python3 tests/fuzz/seed.py $(FUZZ_BUILD)/corpus

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/libgrundy.a
	@$(LINK) -fsanitize=fuzzer $(LIBRARIES)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzers
	@cd $(FUZZ_BUILD) && ./fuzz_$* $(FUZZ_LENGTH) -max_len=1500 -timeout=60 -dict=corpus/words corpus/$* > $*.log 2>&1 || \
	    { tail -n 60 $*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"
