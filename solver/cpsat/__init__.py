"""Everything that uses OR-Tools' CP-SAT solver. Nothing else imports OR-Tools.

    model/       The one model of a movement: its variables, the rules, and the limits.
    symmetry/    The symmetries that a search prescribes, to make that model small.
    search/      The search for a new movement.
    existing/    Repair, re-planning and other questions about a movement that exists.
    standalone/  Small models that share no rules with the model of a movement.
    peers/       The solvers that the benchmark sets beside the search.

Loading OR-Tools takes longer than a catalogue answer does. So other packages import these modules
late, inside the function that needs them.
"""
