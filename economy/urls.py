from django.urls import path

from economy import views

urlpatterns = [path("shop/", views.shop_page, name="shop")]
