"""All that the page's scripts say, and the patterns by which they read numbers."""

import re
from typing import Any

from elicitor_gui.study import numbers
from elicitor_gui.translation import decimal_mark, tr, translatable

_WORDS = {
    # The opening.
    "howAnswer": translatable(
        "Give your own judgement, and be as unsure as you really are. You may decline any question."
    ),
    "howRevise": translatable("Look at each of your earlier answers, and keep it or revise it."),
    "howKept": translatable("You can stop and come back: this browser keeps a draft on this device."),
    "howSent": translatable(
        "This page sends nothing. At the end you save your answers, and send them back yourself."
    ),
    "notKept": translatable(
        "This browser cannot keep a draft. Keep this page open until you have saved your answers."
    ),
    "consentQuestion": translatable("Do you agree to take part on these terms?"),
    "agree": translatable("I have read this, and I agree to take part"),
    "refuse": translatable("I do not agree"),
    "start": translatable("Start the questions"),
    "back": translatable("Back"),
    "next": translatable("Next question"),
    "finish": translatable("Finish"),
    "progress": translatable("Questions finished"),
    "myAnswers": translatable("My answers"),
    # A question.
    "evidence": translatable("Evidence"),
    "enlarge": translatable("Enlarge the picture"),
    "close": translatable("Close"),
    "reasons": translatable("Your reasons (optional)"),
    "decline": translatable("Decline"),
    "answerAfterAll": translatable("Answer after all"),
    "declinedNote": translatable("You have declined this question."),
    "typeFirst": translatable("Type the first two values. A line then appears here, to click and drag on."),
    "clickOrType": translatable("Click the line, or type it."),
    "zoom": translatable("Fit the line to my values"),
    "wholeScale": translatable("Show the whole line"),
    "chanceHint": translatable("20%, 1 in 5, 4:1 against"),
    "wheel": translatable("Wheel"),
    "wheelHint": translatable("Or turn the wheel until landing on the colour feels just as likely."),
    "chipsHint": translatable("Click or tap a bin to add a chip."),
    "addChip": translatable("Add a chip"),
    "removeChip": translatable("Take a chip away"),
    "clearChips": translatable("Clear the chips"),
    "chipsPlaced": translatable("Chips placed: {number}"),
    "total": translatable("Your shares add up to {total}."),
    # Reading back.
    "percent": translatable("{number}%"),
    "frequency": translatable("{times} in {cases}"),
    "aboutFrequency": translatable("about {times} in {cases}"),
    "fromTo": translatable("{low} to {high}"),
    "labelled": translatable("{label}: {value}"),
    "quoted": translatable("“{label}”"),
    "between": translatable("You give a {chance} chance that the truth is between {low} and {high}."),
    "betweenCounts": translatable("You give a chance of at least {chance} that the count is {counts}."),
    "chipsOnCounts": translatable("Your chips are on {counts}."),
    "allChips": translatable("Your chips say that the truth cannot be below {low} or above {high}."),
    "referenceIs": translatable("The coloured line marks {reference}."),
    "referenceAt": translatable("You give a chance of {most} that it is below {reference}."),
    "referenceUnder": translatable("You give a chance of less than {most} that it is below {reference}."),
    "referenceOver": translatable("You give a chance of more than {least} that it is below {reference}."),
    "referenceBetween": translatable("You give a chance of {least} to {most} that it is below {reference}."),
    # What is wrong.
    "wholeNumber": translatable("Give a whole number, from 0 to a billion."),
    "notWhole": translatable("A count is a whole number, and {value} is not."),
    "aboveZero": translatable("Give a number above 0."),
    "atLeast": translatable("Must be at least {limit}."),
    "atMost": translatable("Must be at most {limit}."),
    "sizes": translatable("Sizes from 1e-100 to 1e100 can be used."),
    "mustBeAbove": translatable("Must be above {value} (“{label}”)."),
    "mustBeBelow": translatable("Must be below {value} (“{label}”)."),
    "notAbove": translatable("Must not be above {value} (“{label}”)."),
    "notBelow": translatable("Must not be below {value} (“{label}”)."),
    "stillToGive": translatable("Still to give: {entries}."),
    "makeWhole": translatable("Make the shares add up to 100%."),
    "notANumber": translatable("“{text}” is not a number."),
    "twoReadings": translatable("“{text}” could mean {small} or {large}. Write {plain} or {large}."),
    "whichOdds": translatable(
        "“{text}” could mean {second} in {total} or {first} in {total}. Add “against” or “on”."
    ),
    "notAProbability": translatable(
        "“{text}” is not a probability. Write it like 0.2, 20%, 1 in 5 or 4:1 against."
    ),
    "zeroToOne": translatable("A probability lies between 0 and 1 (100%), and “{text}” does not."),
    "writePerCent": translatable("For {number} in 100, write {number}%."),
    # A later round.
    "keep": translatable("Keep my answer"),
    "approve": translatable("Keep it, and approve the curve"),
    "accept": translatable("Accept"),
    "revise": translatable("Revise"),
    "keepOrRevise": translatable("Keep or revise"),
    "keepAll": translatable("Keep all my answers"),
    "keepRest": translatable("Keep all my other answers"),
    "curveSays": translatable("What the curve fitted to your answer says"),
    "others": translatable("What the others said"),
    "earlierFigure": translatable("Earlier answer"),
    "barsMean": translatable("Line: 9 chances in 10. Bar: an even chance. Notch or dot: the middle value."),
    # The review.
    "review": translatable("Review my answers"),
    "finishedOf": translatable("Questions finished: {number} of {total}. Choose one to look at it again."),
    "unanswered": translatable("Not answered"),
    "unfinished": translatable("Not finished"),
    "answered": translatable("Answered"),
    "declined": translatable("Declined"),
    "kept": translatable("Kept"),
    "approved": translatable("Kept and approved"),
    "stands": translatable("Earlier answer stands"),
    "thanks": translatable("Thank you"),
    "refusedNote": translatable(
        "You have chosen not to take part. What you send back says only that, and holds no answers."
    ),
    "send": translatable("Send your answers back"),
    "sendHow": translatable(
        "Save them as a small file and attach it to an e-mail to the facilitator, or copy them as text and "
        "paste that into the e-mail. If you change anything later, send them again."
    ),
    "save": translatable("Save as a file"),
    "copy": translatable("Copy as text"),
    "saved": translatable("Look for “{file}” among your downloads, and attach it to your e-mail."),
    "copied": translatable("Copied. Paste it into your e-mail."),
    "copyByHand": translatable("Copy all the text in this box, and paste it into your e-mail."),
    "forget": translatable("Remove my answers from this browser"),
    "forgetSure": translatable(
        "Remove your answers from this browser? Any that you have not sent will be lost."
    ),
}


def words() -> dict[str, str]:
    """In the current language, with their gaps left for the page to fill."""
    return {
        key: tr(message, **{gap: f"{{{gap}}}" for gap in re.findall(r"\{(\w+)\}", message)})
        for key, message in _WORDS.items()
    }


def grammar() -> dict[str, Any]:
    patterns = {
        "numeral": numbers._NUMERAL,
        "twoReadings": numbers._TWO_READINGS,
        "grouped": numbers._GROUPED,
        "percent": numbers._PERCENT,
        "percentUnit": numbers._PERCENT_UNIT,
        "ratio": numbers._RATIO,
        "odds": numbers._ODDS,
    }
    return {
        "patterns": {name: pattern.pattern for name, pattern in patterns.items()},
        "typography": {chr(code): text for code, text in numbers._TYPOGRAPHY.items()},
        "powers": numbers._POWERS,
        "words": numbers._WORDS,
        "against": numbers.AGAINST_WORDS,
        "mark": decimal_mark(),
    }
