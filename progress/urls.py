from django.urls import URLPattern, path

from progress.achievements.views import achievements_page
from progress.goals.views import swap_goal

urlpatterns: list[URLPattern] = [
    path("goals/swap/", swap_goal, name="swap_goal"),
    path("achievements/", achievements_page, name="achievements"),
]
