from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("economy.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]
