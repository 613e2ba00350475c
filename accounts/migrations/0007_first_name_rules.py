from typing import Any

from django.db import migrations

ANYWHERE, EITHER_END, WHOLE_WORD = 0, 1, 2
WORDS = {
    ("reserved", WHOLE_WORD): "mod mods official owner root staff support system",
    ("reserved", EITHER_END): "admin sysop",
    ("reserved", ANYWHERE): (
        "administrator dicehall helpdesk moderator superuser webmaster 官方 客服 版主 站长 管理员"
    ),
    ("forbidden", WHOLE_WORD): "cock nazi penis porn pussy rapist retard shit slut twat",
    ("forbidden", EITHER_END): "bitch cunt hitler nigga nigger wanker whore",
    ("forbidden", ANYWHERE): (
        "arsehole asshole bullshit cocksucker dickhead faggot fuck shithead 傻屄 傻逼 婊子 操你妈 肏"
    ),
}


def add_first_rules(apps: Any, schema_editor: Any) -> None:
    rule = apps.get_model("accounts", "NameRule")
    rules = [
        rule(word=word, kind=kind, reach=reach)
        for (kind, reach), words in WORDS.items()
        for word in words.split()
    ]
    rule.objects.bulk_create(rules, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_the_door")]

    operations = [migrations.RunPython(add_first_rules, migrations.RunPython.noop)]
