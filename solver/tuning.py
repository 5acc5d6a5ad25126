"""Every number that tunes a search, in one record. This module imports nothing heavy."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """A Tuning holds the budgets, sizes and shares of effort that steer the searches.

    They decide how soon a movement is found, and which one, but never whether an answer is right.
    A budget, or work, is in CP-SAT's deterministic seconds, so that one worker and a seed repeat
    exactly. Only a field whose name ends in `_seconds` is time on the clock.

    The values were chosen on the requests of `movesmith benchmark`, whose results are in
    docs/search.md. Where a script in benchmarks/ measures a group of fields, its heading names the
    script. Run the benchmark over several seeds, before and after changing a value.
    """

    # The design loop (benchmarks/start_up.py and benchmarks/every_turnout.py).

    # Where a search may follow, fitting the catalogue to the room has this share of the time.
    fitting_share: float = 0.2
    # The solver is not asked to fit any more of the catalogue's movements once so many do fit.
    enough_fitted: int = 3
    # So many renumberings that keep the calls are tried for a wish to stay at a table.
    regular_numberings_tried: int = 4
    # So many that would shorten the walks are tried, in case the best make the calls harder.
    shorter_numberings_tried: int = 4
    # Renumbering the entrants for their wishes gives up after trying so many places.
    entrant_places_tried: int = 20_000
    # Rearranging for the wishes tries so many orders of the rounds: for each movement that a search
    # found, and for all the others together. So many of one movement's are checked.
    orders_of_rounds_tried: int = 150
    rearrangements_checked: int = 3
    # A source with more drafts than this leaves the last moments for checking them.
    few_drafts: int = 40
    # Once a movement would do, a better one is sought for so long: by CP-SAT; by CP-SAT for teams
    # in no room; by the annealer; by the annealer for balance; and for a derived event.
    improving_seconds: float = 15.0
    improving_teams_seconds: float = 6.0
    improving_players_seconds: float = 6.0
    balancing_players_seconds: float = 15.0
    improving_derived_seconds: float = 5.0
    # For balance, so many of the catalogue's best get so many steps of choosing arrow-switches.
    switched_drafts: int = 8
    switch_steps_for_a_draft: int = 3000
    # There are many barometers to choose from, so each gets fewer steps.
    switch_steps_for_a_barometer: int = 200
    # So many evenings are tried for head-to-head matches, in case the search finds nothing better.
    stand_in_evenings: int = 12
    # The annealer tries so many evenings, and so many forms of pattern for each.
    annealed_evenings: int = 3
    annealed_forms: int = 6
    # Its first runs take so many steps, and each time round they double, up to the second number.
    annealing_steps: tuple[int, int] = (4000, 130_000)
    # The searches leave this share of the time, and at most so long, to a last resort. Each of its
    # tries has the next share of what is left, and a model of at most so many seatings.
    last_resort_share: float = 0.3
    last_resort_seconds: float = 4.0
    table_by_table_try_share: float = 0.6
    table_by_table_most_cells: int = 8000
    # Spare players are given the seats of the absent within so long.
    substituting_seconds: float = 1.5
    # So many ways to divide the field into sections are tried, of those that counting leaves open.
    most_splits: int = 4

    # Derived events (benchmarks/every_turnout.py).

    # So many evenings are tried at each stage that calls the solver.
    derived_evenings: int = 6
    # Of the time that is left, the small models have the first share. The search for the best
    # evening has the second, and that for each other evening the third.
    small_models_share: float = 0.3
    derived_first_share: float = 0.5
    derived_try_share: float = 0.4
    # A Howell for three or more sides (benchmarks/many_sides.py). Each model has this budget, and
    # is not tried if it has more tables to choose from. So many evenings are found, to compare,
    # in this part of the time.
    side_howell_budget: float = 0.4
    side_howell_choices: int = 12_000
    side_howell_evenings: int = 3
    side_howell_share: float = 0.5
    # Choosing boards or opponents for a plan has the first budget, or the second at the last try.
    short_choice_budget: float = 0.15
    long_choice_budget: float = 1.5
    # The tries for boards with least sharing have this share of the time, in all sessions together.
    choosing_best_share: float = 0.6
    # So many sets beyond the fewest are tried, for the sake of boards that all move alike.
    spare_sets: int = 3
    # A bye or a triangle is tried after so many movements, and in so many places after each.
    odd_team_bases: int = 2
    odd_team_triangles: int = 4
    # No model for it is offered more cells than this, nor asked for more shares than this.
    odd_team_most_cells: int = 30_000
    odd_team_few_shares: int = 3
    # The arrow-switches of a Mitchell and interwoven Howells are the best of so many hill climbs.
    group_switch_climbs: int = 6
    # So many swaps are tried in renumbering an individual's players for a later session.
    player_mixing_steps: int = 1500

    # Placing the table numbers (benchmarks/markers.py).

    # One backtracking search takes this many steps, divided by the number of markers.
    marker_steps: int = 24_000
    # CP-SAT has this budget for a question that backtracking left open, in a room up to this size.
    marker_proof_budget: float = 0.25
    marker_most_places_solved: int = 30
    # It has so long for all of them. The catalogue has as long to find a movement to offer.
    marker_seconds: float = 0.7
    # In a larger room than this, only so many of its tables are tried.
    marker_most_places: int = 120
    # Every choice of tables is searched where there are at most so many. Each has this share of
    # the time that is left.
    marker_most_choices: int = 2000
    marker_choice_share: float = 0.6

    # Explaining a refusal.

    # The conflict and the nearest requests each take so long, and at most this share of the time.
    explaining_seconds: float = 5.0
    explaining_share: float = 0.15
    # The search has so long to refute a request from which one limit has been dropped.
    conflict_step_seconds: float = 0.5
    # With up to so many limits, counting is tried on every subset of them.
    conflict_most_for_subsets: int = 8
    # So many values are tried for each limit, each for so long. The last moment is the catalogue's.
    nearest_steps: int = 3
    nearest_try_seconds: float = 2.0
    nearest_last_moment_seconds: float = 0.3
    # If no one change will do, so many ways to give up several limits are tried.
    nearest_most_drastic: int = 20

    # The closest movement, where a request with limits on distances is undecided.

    # The search gives up this share of the time limit to it, and at most so long. It also has this
    # share of the time for explaining.
    closest_share: float = 0.1
    closest_seconds: float = 4.0
    closest_explaining_share: float = 0.5
    # So many of the catalogue's movements are tried, in at most this share of its time, each with
    # so many hill climbs.
    closest_catalogue_movements: int = 8
    closest_catalogue_share: float = 0.25
    closest_climbs: int = 4
    # If the catalogue has none, a search that ignores the distances has this share.
    closest_any_movement_share: float = 0.5
    # Each kind of attempt has this budget at first, and so many times more each time round.
    closest_budget: float = 0.6
    closest_budget_growth: float = 3.0
    # An attempt ends this long before the deadline, so that its plan can be checked.
    closest_handover_seconds: float = 0.15
    # In a mirrored movement, so many moves at each end of the evening may be over at first.
    closest_outer_rounds: int = 2
    # Otherwise so many reductions are tried, each with so many rotations.
    closest_reductions: int = 2
    closest_rotations: int = 2

    # Keeping to the time limit (benchmarks/clock.py).

    # The catalogue may overrun the end of the command by this moment of grace.
    grace_seconds: float = 0.3
    # A model with more orbits, or more seatings, is too slow to build and to stop, and too large.
    most_orbits: int = 120_000
    most_seatings: int = 3_000_000
    # So many clauses are added in one call, between two chances to stop.
    clauses_at_once: int = 5000
    # The clock is read this often. Windows delivers Ctrl-C only between two such waits.
    clock_check_seconds: float = 0.05
    # Python changes threads this often while attempts run.
    thread_switch_seconds: float = 5e-4
    # A model is not handed to CP-SAT if merely loading it would overrun the deadline by this much.
    loading_overrun_seconds: float = 0.1
    # The model that seats an individual's players has this long, even when time is up.
    least_individual_seconds: float = 0.1

    # The work that is charged for what CP-SAT does not count.

    work_per_model_item: float = 5e-6  # to build one variable or one constraint
    work_per_restart: float = 0.005  # to solve again after a solution is rejected
    work_per_weeding_step: float = 0.004  # for one step in choosing symmetries
    work_per_colouring_step: float = 1.5e-4  # for one step in giving boards to meetings
    shared_colouring_factor: int = 3  # how much dearer that step is where tables may share

    # The stages of a search.

    # Each attempt at a movement that is run by calls has this budget.
    calls_budget: float = 1.5
    # So many evenings are tried by calls.
    calls_most_evenings: int = 40
    # Plain calls are worth an evening with at least this share of the best evening's rounds.
    calls_least_share_of_rounds: float = 2 / 3
    # Each try at bettering a movement that has been found may take this much work.
    polish_work: float = 1.0

    # The classes with fixed sharing partners (benchmarks/awkward_counts.py).

    # They get so much work before any other movement is sought; so much more if the partners of
    # the one that is found change; and so much if such a movement was known from the start.
    easy_first_work: float = 0.8
    easy_later_work: float = 2.5
    easy_improving_work: float = 4.0
    # They get only this much in all if the director has limited the shares.
    easy_brief_work: float = 0.2
    # After a movement is found, the easier classes get this much more work.
    easy_patience: float = 0.4
    # The first try is for an evening that is at most so many boards shorter than the best.
    easy_most_boards_given_up: int = 2
    # So many problems are tried.
    easy_most_problems: int = 6
    # Each pass adds so many classes, and multiplies the budgets of the earlier ones so.
    easy_classes_in_a_pass: int = 5
    easy_budget_growth: float = 1.4
    # A symmetry must have so many turns, unless there are no more than so many teams.
    easy_fewest_turns: int = 3
    easy_most_teams_unsymmetric: int = 11
    # Simplifying a movement that has been found takes at most so long.
    simplifying_seconds: float = 0.5

    # The race between evenings.

    # So many problems are in the race at once.
    race_most_problems: int = 48
    # Each problem starts this much work ahead of the next.
    race_head_start: float = 0.1
    # No problem gets less than this share of the work that the first one gets.
    race_least_share: float = 1 / 8
    # A reduction is given up after so many plans, of which none would do.
    race_most_useless_plans: int = 30
    # Putting the rounds of a plan in an order that suits the wishes has this budget.
    reordering_budget: float = 0.3
    # After a movement is found, better evenings get this much more work.
    race_patience: float = 4.0
    # They get this much instead if the movement was a last resort.
    race_last_resort_patience: float = 20.0

    # The portfolio of attempts on one problem (for rooms, benchmarks/rooms.py).

    # An attempt's first budget is a fixed part, and a part for each orbit in its model.
    first_budget: float = 0.1
    budget_per_orbit: float = 2e-5
    # These are the budgets of the attempts with Mitchell moves, and with folded sets.
    mitchell_budget: float = 0.2
    folded_budget: float = 1.0
    # The first pass tries so many families of symmetries.
    first_pass_families: int = 12
    # Where walks or carries are limited, symmetries that permute the rounds wait so many passes.
    passes_for_rotations: int = 3
    # So many of the likeliest symmetries get so many extra short runs each.
    favourite_symmetries: int = 4
    second_chances: int = 3
    # With no room, they also get one run after every so many fruitless steps of weeding.
    weeding_steps_for_a_chance: int = 25
    # Each of those runs has so many times the symmetry's first budget.
    second_chance_factor: float = 2.0
    # A model with more orbits is seldom solved in a short run, and so gets no extra ones.
    second_chance_most_orbits: int = 6_000
    # One field of pairs with no room has the factor model under groups of up to this order.
    one_field_factors_most_order: int = 5
    # In a room, a model with no more seatings than this is tried at once with no symmetry.
    small_room_seatings: int = 20_000
    # A field of up to so many entrants may well be proved impossible.
    provable_entrants: int = 8
    # With no room, so may a larger field that has no more than so many seatings to choose from.
    provable_seatings: int = 2500
    # With no room, the complete model of such a field gets this share of the work that the
    # symmetries get, once they have had a start of so much.
    direct_share: float = 1.0
    direct_handicap: float = 0.2
    # For teams who play odd rounds with short carries, it gets this share, at up to so many tables.
    direct_share_in_a_room: float = 4.0
    direct_most_tables: int = 12
    # The model with no symmetry has its budget multiplied so, for such a field or else in a room.
    provable_budget_factor: float = 6.0
    room_budget_factor: float = 2.0
    # The complete model numbers sets and entrants by their first appearance in so many rounds.
    rounds_in_order_of_appearance: int = 2

    # Seeking the routes first, and then the boards.

    # The fixed part of its first budget is so many times `first_budget`.
    routes_budget_factor: int = 3
    # Until there are routes, each budget is so many times the last.
    routes_budget_growth: int = 3
    # Where it is not the likeliest method, it gets this share of the work that the rest get.
    routes_share: float = 0.2
    # It gets this share for pairs who have no set to spare.
    routes_share_with_no_slack: float = 0.04
    # In a room it gets so many times that work, until there are routes.
    routes_share_in_doubt: float = 8
    # From so many teams up, the early rounds are paired off, each completing the other's matches.
    twin_rounds_least_teams: int = 9
    # The colouring takes so many steps for each meeting and each deterministic second of budget.
    colouring_steps: int = 40
    # It takes fewer where the carry is limited, since few routes can then be coloured at all.
    colouring_steps_with_carry: int = 10

    # Choosing symmetries.

    # So many ways to split the rounds, or the sets, into cycles are kept; and so many for entrants.
    most_cycle_shapes: int = 40
    most_entrant_shapes: int = 6
    # A multiplier is tried only if the group then has no more permutations than this.
    largest_group: int = 400
    # A symmetry permutes up to so many sets for each entrant and stanza. More enlarge the model.
    most_sets_per_entrant: int = 2
    # Each cycle adds a condition that a movement must meet, and multiplies a symmetry's cost so.
    cycle_penalty: float = 1.15
    # Each symmetry that is tried multiplies the cost of the others of its order so.
    same_order_penalty: float = 1.4
    # No more cycles of entrants than this count towards that cost.
    most_penalised_entrant_cycles: int = 5
    # So many symmetries that fail the quick tests count as one step in choosing.
    quick_tests_in_a_step: int = 200
    # The test of whether a symmetry's numbers of orbits can add up has this budget.
    orbit_counts_budget: float = 0.01

    # The search for balance (benchmarks/balance.py).

    # Each generation tries so many new kinds of attempt, in at most so many steps of choosing.
    balance_new_sources: int = 12
    balance_most_weeding_steps: int = 240
    # It also draws so many more movements from the kinds that have done best.
    balance_draws: int = 36
    # Each attempt has this budget, and a model of at most so many orbits.
    balance_budget: float = 0.06
    balance_most_orbits: int = 30_000
    # So many of the best-balanced movements are kept.
    balance_elite: int = 8
    # A new movement has so many steps of the search for arrow-switches, and the elite have so many.
    switch_steps_at_first: int = 300
    switch_steps_for_elite: int = 1500
    # A switch may not be undone for a random number of steps in this range.
    switch_tenure: tuple[int, int] = (3, 14)

    # The tabu search that gives boards to meetings.

    # Searches run side by side until searches times sets times meetings reaches this, which pays
    # off numpy's overhead; but there are never more than so many.
    colouring_cells: int = 12_000
    colouring_most_searches: int = 16
    # A change may not be undone for a random number of steps below this, and so many more for
    # each meeting that is at fault.
    colouring_tenure: int = 10
    colouring_tenure_per_fault: float = 0.6

    # Teams in a tight room (benchmarks/rooms.py).

    # A complete model has each seat's route too, for up to so many tables, if the tables have on
    # average no more than so many others within a walk, and some table has no more than so many.
    seat_routes_most_tables: int = 20
    seat_routes_most_neighbours: int = 5
    seat_routes_corner_neighbours: int = 3
    # The first search for their routes then has so much more budget for each orbit.
    seat_routes_budget_per_orbit: float = 3e-4
    # Mirrored movements get so many times the work of the rest, once that has had so much.
    mirrored_share: float = 1.5
    mirrored_wait: float = 0.3
    # The first attempt at each form of them has this budget, and each later one so many times more.
    mirrored_budget: float = 0.3
    mirrored_budget_growth: float = 2.0

    # Placing tables in a room (benchmarks/rooms.py).

    # The hill climb takes so many steps, each the best of so many reversals and as many swaps.
    placing_steps: int = 80
    placing_changes: int = 48
    # Renumbering a finished plan's tables has this budget.
    renumbering_budget: float = 1.0

    # Annealing an individual's pattern (benchmarks/individual_records.py).

    # A run cools in so many stages.
    annealing_stages: int = 40
    # A fault, and a step's worth of unevenness, cost so much at the first stage and at the last.
    annealing_fault_cost: tuple[float, float] = (2.5, 7.0)
    annealing_unevenness_cost: tuple[float, float] = (0.1, 1.5)
    # A random number below the first changes a table's set, below the second swaps two tables, and
    # below the third swaps two partnerships. Any other swaps two players.
    annealing_move_thresholds: tuple[float, float, float] = (0.12, 0.16, 0.3)
    # An even spread of partners and opponents weighs so much against balance.
    annealing_spread_weight: int = 3
    # A pattern's cycle may be so many rounds longer than the evening, and is then cut short.
    annealing_most_rounds_cut: int = 6

    # Looking for a movement in which those who cannot move never sit out.

    # It has this part of the time, and at most so many seconds.
    sparing_share: float = 0.4
    sparing_seconds: float = 10

    # Seeding (benchmarks/seeding.py).

    # The tabu search takes at most so many steps, and stops after so many without a gain.
    seeding_steps: int = 1500
    seeding_patience: int = 400
    # A line's share of the strongest weighs so much against the spread of opponents' strength.
    seeding_band_weight: float = 0.2
    # With no more different strengths than this, each is a stratum to be shared out.
    seeding_most_strata: int = 6

    # Late entrants (benchmarks/late_entrants.py).

    # Where no movement takes them with the least upset, so many of the most promising are tried.
    most_tried_for_late_entrants: int = 8

    # Writing a proof.

    # The SAT solver may use so much memory, in bytes.
    proof_most_bytes: int = 2 * 10**9

    # Looking ahead in a Swiss (benchmarks/swiss_draws.py).

    # Testing a given draw has this budget, and finding the closest draw has so many times as much.
    swiss_budget: float = 0.3
    swiss_closest_draw_factor: int = 3
    # It looks at most so many rounds ahead. A dead end is never further off than a few.
    swiss_most_rounds_ahead: int = 8
    # It weighs so many byes or triangles.
    swiss_most_odd_groups: int = 300


TUNING = Tuning()
