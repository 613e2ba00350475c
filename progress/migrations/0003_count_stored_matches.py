from django.db import migrations

#: The worker then counts them in batches, as it does any match that has just ended.
QUEUE_THEM = """
    INSERT INTO games_delivery (listener, match_id, failures)
    SELECT 'progress.achievements', id, 0 FROM games_match WHERE status = 'finished' ORDER BY ended_at
"""


class Migration(migrations.Migration):
    dependencies = [("progress", "0002_goals_and_achievements"), ("games", "0004_events")]

    operations = [migrations.RunSQL(QUEUE_THEM)]
