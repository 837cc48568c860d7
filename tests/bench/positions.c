/* usage: positions FILE QUERY
 * Prints how many positions the query searches on one thread. Unlike its time, that is the same on every machine. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "session/session.h"

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: positions FILE QUERY\n", stderr), 2;
    Grundy *grundy = grundy_open(GRUNDY_NO_LIBRARY, NULL, NULL);
    if (!grundy) return 2;
    grundy->rt.threads = 1;
    GrundyStatus status = grundy_run_file(grundy, argv[1]);
    if (status == GRUNDY_OK) status = grundy_run(grundy, "query", argv[2], strlen(argv[2]));
    printf("%" PRIu64 "\n", grundy->rt.positions_searched);
    grundy_close(grundy);
    return (int)status;
}
