# make bench      time tests/bench/workloads.tsv beside the baselines; BENCH="--threads 1 officers" passes arguments

.PHONY: bench

$(BUILD)/baseline: tests/bench/baseline.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) -O3 -march=native $< -o $@

$(BUILD)/positions: $(BUILD)/tests/bench/positions.o $(BUILD)/libgrundy.a
	@$(LINK) $(LIBRARIES)

bench: $(BUILD)/grundy $(BUILD)/baseline $(BUILD)/positions
	@python3 tests/bench/run.py $(BUILD) $(BENCH)
