from django.urls import path

from economy.views import shop, wallet

urlpatterns = [
    path("shop/", shop.shop_page, name="shop"),
    path("shop/purchases/<int:purchase_id>/", shop.receipt, name="receipt"),
    path("wallet/", wallet.wallet_page, name="wallet"),
    path("wallet/claim/", wallet.claim, name="claim"),
    path("wallet/history.csv", wallet.wallet_csv, name="wallet_csv"),
]
