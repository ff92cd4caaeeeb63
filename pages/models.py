from recognizer.ui.dashboard import curves, explanations, head_to_head, leaderboard, mistakes
from recognizer.ui.dashboard.board import show_dashboard
from recognizer.ui.navigation import require_navigation

SECTIONS = {
    "Leaderboard": leaderboard.leaderboard,
    "Confusion": mistakes.confusion,
    "Classes": curves.classes,
    "Mistakes": mistakes.confident_mistakes,
    "Head to head": head_to_head.head_to_head,
    "Calibration": curves.calibration,
    "Learning": curves.learning,
    "Robustness": curves.robustness,
    "How they work": explanations.explanations,
}

require_navigation()
show_dashboard("models", lambda board: SECTIONS)
