from django.urls import path

from social.web import actions, pages

#: Each is posted to `/friends/<action>/`, and its route is named `friends_<action>`.
ACTIONS = {
    "ask": actions.ask,
    "accept": actions.accept,
    "remove": actions.remove,
    "block": actions.block,
    "unblock": actions.unblock,
    "challenge": actions.challenge,
    "invite": actions.invite,
    "preferences": actions.set_preferences,
}

urlpatterns = [
    path("friends/", pages.friends_page, name="friends"),
    path("friends/with/<str:name>/", pages.person_page, name="person"),
    path("friends/from/<uuid:match_id>/", pages.people_of, name="people_of"),
    path("friends/call-off/<uuid:match_id>/", actions.call_off, name="call_off"),
    *(path(f"friends/{name}/", view, name=f"friends_{name}") for name, view in ACTIONS.items()),
]
