from datetime import datetime
from typing import Any

from ninja import Router
from pydantic import BaseModel

from games.api.callers import ApiRequest, answering
from progress.achievements import earning

router = Router(tags=["player"])


class AchievementOut(BaseModel):
    key: str
    name: str
    earned_at: datetime | None
    task: str
    count: int
    needed: int


@router.get("/me/achievements", response=answering(list[AchievementOut]))
def achievements(request: ApiRequest) -> list[dict[str, Any]]:
    """Every achievement, with the caller's progress. `earned_at` is null until it is earned."""
    return [
        {
            "key": each.achievement.key,
            "name": str(each.achievement.name),
            "earned_at": each.earned_at,
            "task": str(each.achievement.task),
            "count": each.count,
            "needed": each.achievement.needed,
        }
        for each in earning.of(request.auth.pk)
    ]
