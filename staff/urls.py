from django.urls import path

from staff.reports import views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("appeal/", views.appeal, name="appeal"),
]
