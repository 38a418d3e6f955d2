"""The usability study: ten questions on a five-point scale. The client holds their wording."""

LOWEST, NEUTRAL, HIGHEST = 1, 3, 5

ITEMS = {
    "Q1": "Effective for learning",
    "Q2": "3D clarified place and angle",
    "Q3": "Quicker than video or pictures",
    "Q4": "Could sign in real life",
    "Q5": "Remember signs better",
    "Q6": "3D view intuitive",
    "Q7": "Sensor convenient",
    "Q8": "Animation showed the flow",
    "Q9": "Screens easy to use",
    "Q10": "3D motivated learning",
}
LEARNING = ("Q1", "Q2", "Q3", "Q4", "Q5")
EXPERIENCE = ("Q6", "Q7", "Q8", "Q9", "Q10")
THREE_D = ("Q2", "Q3", "Q6", "Q10")
