from django.urls import path

from face import views
from face.models import Topic

urlpatterns = [
    path(f"{topic.value}/", views.page, {"topic": topic}, name=topic.value) for topic in Topic
]
