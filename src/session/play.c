/* The life of a match in its context: `play` opens it and hands it to the host, whose answers come back in here.
 *
 * An answer is always given under an error handler of its own, so no error unwinds through the host's code. While
 * `play` is still running, the error is kept and raised again from there, and ends the match. In a match that was left
 * open it is reported, and the match stays as it was before that answer. */
#include "session/play.h"

#include "session/dialogue.h"
#include "session/match_review.h"
#include "session/match_words.h"
#include "session/output.h"
#include "solve/partizan.h"

typedef struct OpenMatch {
    Match *match;
    /* An answer may itself call `play`, and its match then waits for the new one. */
    Match *outer;
} OpenMatch;

static void close_match(Runtime *rt, void *data) {
    const OpenMatch *open = data;
    assert(rt->session->match == open->match);
    rt->session->match = open->outer;
    match_free(open->match);
}

Value play_game(Grundy *session, Value start, const Value *choices, size_t count) {
    Runtime *rt = &session->rt;
    if (!session->on_match)
        raise_error(
            rt,
            "`play` needs someone to type the moves\nUse it in the REPL, or judge a written game with referee([...]).");
    /* A game that grundy is to play and cannot solve is refused before anything is asked. */
    if (!dialogue_is_between_people(rt, choices, count)) solver_outcome_for(rt, start, PLAYER_LEFT);
    if (session->match && !session->match->is_busy) close_match(rt, &(OpenMatch){session->match, NULL});

    OpenMatch open = {match_new(rt, start), session->match};
    Match *match = session->match = open.match;
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, close_match, &open);
    match->is_busy = match->in_play_call = true;
    dialogue_begin(match, choices, count);
    if (!match_is_over(match)) session->on_match(session->host, session);
    match->is_busy = match->in_play_call = false;
    if (match->has_failed) {
        rt->problem = match->failure;
        raise_again(rt);
    }
    if (open.outer && !match_is_over(match)) match->phase = MATCH_ABANDONED;
    Value review = match_is_over(match) ? value_copy(&rt->scratch, match_review(match)) : value_none();
    cleanup_pop(rt, &cleanup);
    if (match_is_over(match)) close_match(rt, &open);
    return review;
}

void grundy_on_match(Grundy *grundy, GrundyMatchHandler *handler) { grundy->on_match = handler; }

const char *grundy_match_prompt(const Grundy *grundy) {
    const Match *match = grundy->match;
    return match && !match_is_over(match) ? match_prompt(match) : NULL;
}

typedef struct MatchAnswer {
    const char *line;
    bool taken;
} MatchAnswer;

static void take_answer(Runtime *rt, void *data) {
    MatchAnswer *answer = data;
    Match *match = rt->session->match;
    if (!match || match_is_over(match))
        raise_error(rt, "no match is waiting for an answer\nBegin one first, as with: play nim(3, 4)");
    /* Ctrl-C may have ended the host's wait for this answer. */
    budget_poll(rt);
    if (answer->line && !rt->session->quit)
        dialogue_answer(match, answer->line);
    else
        match->phase = MATCH_ABANDONED;
    if (match_is_over(match) && !match->in_play_call) output_result(rt->session, match_review(match));
    answer->taken = true;
}

GrundyStatus grundy_match_answer(Grundy *grundy, const char *line) {
    Match *match = grundy->match;
    MatchAnswer answer = {line, false};
    if (!match) return session_run(grundy, take_answer, &answer);
    if (match->in_play_call) {
        if (match_is_over(match)) return GRUNDY_ERROR;
        if (session_try(grundy, take_answer, &answer)) return GRUNDY_OK;
        match->has_failed = true;
        match->failure = grundy->rt.problem;
        match->phase = MATCH_ABANDONED;
        return status_of_problem(&match->failure);
    }
    MatchPhase phase = match->phase;
    size_t length = match->steps.count;
    match->is_busy = true;
    GrundyStatus status = session_run(grundy, take_answer, &answer);
    match->is_busy = false;
    if (!answer.taken) {
        /* One answer either adds positions or drops them, so those that it dropped are still in place. */
        match->phase = phase;
        match->steps.count = length;
    }
    if (match_is_over(match)) close_match(&grundy->rt, &(OpenMatch){match, NULL});
    return status;
}
