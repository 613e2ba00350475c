from django.urls import URLPattern, path

from progress.achievements.views import achievements_page
from progress.goals.views import swap_goal
from progress.tour.at_table import ending
from progress.tour.views import stage_page, tour_map

urlpatterns: list[URLPattern] = [
    path("goals/swap/", swap_goal, name="swap_goal"),
    path("achievements/", achievements_page, name="achievements"),
    path("tour/", tour_map, name="tour"),
    path("tour/<int:number>/", stage_page, name="tour_stage"),
    path("tour/matches/<uuid:match_id>/", ending, name="tour_ending"),
]
