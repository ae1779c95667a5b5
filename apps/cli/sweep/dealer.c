#include "dealer.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

/* A rank as rank 0 sees it. Rank 0's own has no use for the lines. */
typedef struct member {
    cli_line ranges, reports, parcels;
    cli_greeting greeting;
    uint64_t dealt; /* ranges */
    uint64_t runs;  /* entered */
    cli_range range;
    cli_report report, arriving;
    bool has_parcel; /* else one may be arriving in its place */
    bool promised;   /* by the parcel before */
    size_t read;     /* bytes of the parcel */
    cli_parcel parcel;
} member;

struct cli_dealer {
    const cli_mpi *mpi;
    cli_hand *own;
    cli_range undealt;
    uint64_t fair_share;
    size_t count;
    member members[];
};

orr_status cli_dealer_create(const cli_team *team, cli_hand *own, cli_dealer **dealer,
                             orr_error *error) {
    size_t count = (size_t)team->seat.ranks;
    cli_dealer *d = *dealer = calloc(1, sizeof *d + count * sizeof(member));
    if (!d)
        return ORR_OUT_OF_MEMORY(error);
    d->mpi = team->mpi;
    d->own = own;
    d->count = count;
    d->members[0].greeting = own->greeting;
    for (int rank = 1; rank < team->seat.ranks; rank++) {
        member *m = &d->members[rank];
        m->ranges = (cli_line){.mpi = d->mpi, .peer = rank, .tag = CLI_TAG_RANGE};
        m->reports = (cli_line){.mpi = d->mpi, .peer = rank, .tag = CLI_TAG_REPORT};
        m->parcels = (cli_line){.mpi = d->mpi, .peer = rank, .tag = CLI_TAG_PARCEL};
        cli_line greetings = {.mpi = d->mpi, .peer = rank, .tag = CLI_TAG_GREETING};
        while (!cli_line_receive(&greetings, &m->greeting, sizeof m->greeting))
            cli_team_doze();
    }
    return ORR_OK;
}

/* Whatever is wrong on another rank alone is no wrong call. */
static orr_status blame(const member *m, const orr_error *failure, orr_error *error) {
    if (failure->status == ORR_OK)
        return ORR_OK;
    return ORR_FAIL(error, ORR_IO, "rank %d on %s: %.900s", m->greeting.seat.rank,
                    m->greeting.seat.host, failure->message);
}

static orr_status compare(const cli_greeting *theirs, const cli_greeting *ours, orr_error *error) {
    if (strcmp(theirs->version, ours->version) != 0)
        return ORR_FAIL(error, ORR_BAD_DATA,
                        "it runs Orrery %s, and rank 0 runs %s; install the same on every machine",
                        theirs->version, ours->version);
    for (size_t part = 0; part < CLI_RECIPE_PARTS; part++)
        if (strcmp(theirs->recipe[part].text, ours->recipe[part].text) != 0)
            return ORR_FAIL(error, ORR_BAD_DATA,
                            "its sweep differs from rank 0's in %s. Every rank needs the same "
                            "arguments, and files of the same content",
                            cli_recipe_part_name(part));
    return ORR_OK;
}

orr_status cli_dealer_check(const cli_dealer *dealer, cli_ledger *ledger, orr_error *error) {
    const cli_greeting *first_fallen = NULL;
    size_t fallen = 0;
    for (const member *m = dealer->members; m < dealer->members + dealer->count; m++) {
        orr_error failure = m->greeting.failure;
        if (failure.status == ORR_OK)
            compare(&m->greeting, &dealer->own->greeting, &failure);
        ORR_TRY(blame(m, &failure, error));
        cli_manifest_add_adapter(ledger->manifest, &m->greeting.adapter);
        if (m->greeting.fell_back && fallen++ == 0)
            first_fallen = &m->greeting;
    }
    if (first_fallen)
        cli_note(
            "no GPU found by %zu of %zu ranks, the first on %s; running on the CPU there with %s",
            fallen, dealer->count, first_fallen->seat.host, first_fallen->adapter.name);
    return ORR_OK;
}

static void hear_reports(cli_dealer *dealer, member *m) {
    if (m == dealer->members) {
        m->report = dealer->own->report;
        return;
    }
    while (!m->report.last && cli_line_receive(&m->reports, &m->arriving, sizeof m->arriving))
        m->report = m->arriving;
}

static void deal_to(cli_dealer *dealer, member *m) {
    cli_range *undealt = &dealer->undealt;
    bool is_own = m == dealer->members;
    uint64_t share = orr_min(orr_max(m->greeting.share, 1), dealer->fair_share);
    /* A range in reserve spares a rank the wait for rank 0, which may be at work. The last ranges
     * go to whoever is free. */
    bool plenty = !is_own && undealt->count >= orr_times(share, dealer->count);
    if (undealt->count == 0 || m->dealt - m->report.ranges >= (plenty ? CLI_MOST_HELD_RANGES : 1) ||
        !cli_line_is_clear(&m->ranges))
        return;
    m->range = (cli_range){undealt->first, orr_min(share, undealt->count)};
    *undealt = (cli_range){undealt->first + m->range.count, undealt->count - m->range.count};
    m->dealt++;
    if (is_own)
        cli_hand_accept(dealer->own, m->range);
    else
        cli_line_send(&m->ranges, &m->range, sizeof m->range);
}

static bool fetch_parcel(cli_dealer *dealer, member *m) {
    if (m->has_parcel)
        return true;
    m->read = 0;
    if (m == dealer->members) {
        cli_outbox_take(&dealer->own->outbox, &m->parcel);
        m->has_parcel = m->parcel.size > 0;
    } else if (cli_line_receive(&m->parcels, &m->parcel, sizeof m->parcel)) {
        m->has_parcel = true;
        m->promised = m->parcel.more;
    }
    return m->has_parcel;
}

/* Enters the rows of a parcel for as long as they are the next, and says whether any was. */
static bool enter_rows(cli_dealer *dealer, member *m, cli_ledger *ledger) {
    if (!fetch_parcel(dealer, m))
        return false;
    size_t start = m->read;
    while (m->read < m->parcel.size) {
        orr_sweep_row row;
        double statistics[ORR_MAX_STATISTICS];
        size_t next = cli_parcel_row(&m->parcel, m->read, &row, statistics);
        if (row.run != ledger->now.done)
            break;
        cli_ledger_add(ledger, &row);
        m->runs += row.last;
        m->read = next;
    }
    m->has_parcel = m->read < m->parcel.size;
    return m->read > start;
}

/* Writing comes before rank 0's own work, or it would hold up every other rank. */
static bool awaits_backlog(const cli_dealer *dealer) {
    for (const member *m = dealer->members; m < dealer->members + dealer->count; m++)
        if (m->promised && !m->has_parcel)
            return true;
    return false;
}

orr_status cli_dealer_run(cli_dealer *dealer, cli_ledger *ledger, orr_error *error) {
    dealer->undealt = (cli_range){ledger->now.done, cli_ledger_runs_left(ledger)};
    dealer->fair_share = orr_ceil_div(dealer->undealt.count, dealer->count);
    while (cli_ledger_runs_left(ledger) > 0 && cli_interruptions() == 0) {
        bool entered = false;
        double worked = 0;
        for (member *m = dealer->members; m < dealer->members + dealer->count; m++) {
            hear_reports(dealer, m);
            ORR_TRY(blame(m, &m->report.failure, error));
            deal_to(dealer, m);
            entered |= enter_rows(dealer, m, ledger);
            worked += m->report.worked;
        }
        ORR_TRY(cli_ledger_tend(ledger, worked, error));
        if (!entered && (awaits_backlog(dealer) || !cli_hand_work(dealer->own)))
            cli_team_doze();
    }
    return ORR_OK;
}

static json_t *member_json(const member *m) {
    const cli_greeting *hello = &m->greeting;
    return json_pack("{so so so sI}", "host", cli_text_json(hello->seat.host), "adapter",
                     cli_text_json(hello->adapter.name), "adapter_index",
                     hello->adapter_index >= 0 ? json_integer(hello->adapter_index) : json_null(),
                     "runs", (json_int_t)m->runs);
}

json_t *cli_dealer_json(const cli_dealer *dealer) {
    json_t *list = json_array();
    for (size_t rank = 0; rank < dealer->count; rank++)
        json_array_append_new(list, member_json(&dealer->members[rank]));
    return list;
}

/* Drops what it still sends, up to its last words. */
static void see_off(cli_dealer *dealer, member *m) {
    for (bool emptied = false; !emptied || !m->report.last || !cli_line_is_clear(&m->ranges);) {
        hear_reports(dealer, m);
        m->has_parcel = false;
        if (!emptied && fetch_parcel(dealer, m))
            emptied = m->parcel.last;
        else
            cli_team_doze();
    }
}

void cli_dealer_dismiss(cli_dealer *dealer) {
    if (!dealer)
        return;
    for (member *m = dealer->members + 1; m < dealer->members + dealer->count; m++) {
        while (!cli_line_is_clear(&m->ranges))
            cli_team_doze();
        m->range = (cli_range){0};
        cli_line_send(&m->ranges, &m->range, sizeof m->range);
    }
    for (member *m = dealer->members + 1; m < dealer->members + dealer->count; m++)
        see_off(dealer, m);
    dealer->mpi->leave();
    free(dealer);
}
