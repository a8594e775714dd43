"""The words of a spoken question that are not words of the game, by what they tell."""

from typing import Literal

# A link stands between the two sides of a question, and says which is the whole. A verb names the operation.
Link = Literal["terms first", "whole first", "into", "weak"]
Verb = Literal["sunder", "absorb", "constellation", "invert", "transmute", "change"]
Cue = Link | Verb | Literal["and", "report", "chatter"]

_ROLES = """part, parts, piece, bit, ingredient, ingredients, constituent, constituents, component, components, member,
    members, feature, features, material, term, terms, purpose, element, property, characteristic"""
_PHRASES: dict[Cue, str] = {
    "terms first": ", ".join(f"{role.strip()} of" for role in _ROLES.split(","))
    + """, ingredient in, define, defines, belong to, belongs to, belong in, hold for, holds for, count for, counts for,
    work for, go into, goes into, go in, goes in, make up, makes up, constitute, constitutes, describe, describes,
    term for, word for, same as, synonym of, synonym for, essential to,
    point to, found in, used in, inside, come from, what""",
    "whole first": """have, has, got, contain, contains, include, includes, need, needs, made of, made from, made with,
    made out of, made up of, built from, built of, consist of, consists of, composed of, kind of, type of, sort of,
    defined by, used for, meant for, come with""",
    "into": """into, in to, ->, make, makes, making, made, become, becomes, equal, equals, give, gives, form, forms,
    create, creates, produce, write, so it becomes, to get, to make""",
    "weak": "to, for, from, out of, in, on, as, of, get, gets, using",
    "sunder": """sunder, sunders, sundered, sundering, split, splits, splitting, break, breaks, breaking, broke, broken,
    broken down, break down, break up, divide, divided, dividing, chop, separate, take apart, smash, decompose""",
    "absorb": """absorb, absorbs, absorbed, absorbing, absorption, combine, combines, combined, combining, merge,
    merged, merging, fuse, fused, fusing, join, joined, joining, mix, mixed, mixing, put together""",
    "constellation": """declare, declares, declared, declaring, declaration, constellation, win, wins, won, for the
    win, secret, secret word, goal word, my goal, my word was, announce, reveal, claim, guess, my word is""",
    "invert": """invert, inverts, inverted, inverting, inversion, opposite, opposites, opposite of, antonym, antonyms,
    antonym of, reverse, reverse of, reversed, contrary of, flip, flipped, inverse of""",
    "transmute": """transmute, transmutes, transmuted, transmuting, transmutation, bigger, smaller, larger, shrink,
    shrunk, enlarge, grow, scale up, scale down, to scale, just a big, just a small, basically a giant, scaled up,
    scaled down, downsize, upsize, miniature, change of scale, size change, sizes, big version of, small version of,
    large version of, tiny version of, giant version of, baby version of, mini version of, little version of, huge
    version of, changing size, change size, change of size, scaling, sizing, shrinking, growing, grows""",
    "change": "turn, turns, turned, turning, change, changes, changed, changing, swap, replace, transform, convert",
    "and": "and, plus, +, &, with, n, vs, versus, /",
    # What comes before one of these is only who is speaking.
    "report": """says, said, thinks, reckons, claims, insists, argues, wants, wants to, tried, tried to, is trying to,
    asks, argument, whether, if""",
    "chatter": """a, an, the, my, our, your, his, her, their, its, it, this, that, thats, these, those, i, im, ill,
    id, ive, we, were, weve, you, u, he, hes, she, shes, they, me, us, there, is, isnt, are, arent, was, wasnt, am,
    be, been, being, do, does, did, dont, doesnt, can, cant, cannot, could, couldnt, would, wouldnt, should, may,
    might, will, wont, shall, not, no, yes, or, but, so, then, than, also, too, all, both, each, some, any, just,
    only, really, actually, basically, surely, technically, even, still, always, usually, maybe, ever, um, uh, er,
    erm, hmm, oh, ok, okay, alright, right, hey, hi, hello, ref, referee, please, pls, plz, thanks, thank you, sorry,
    excuse me, well, like, want, wanna, gonna, going, go, try, trying, think, say, tell, know, wonder, wondering, ask,
    reckon, settle, lets, let, see, use, take, taking, count, counts, count as, counts as, pass as, work as, work,
    works, considered, consider, accept, accepted, acceptable, allow, allowed, fair, unfair, legal, legit, valid,
    possible, true, enough, cheating, defining, essential, proper, real, good, fine, move, ruling, quick question,
    question, question mark, how, what about, how about, whats, why, which, up, down, together, by, at, here, now,
    again, version, version of, same thing, different, word, words, sheet, erase, cross out, come on, no way, first,
    getting, takes, taken, doing, done, check, confirm, wrote, just wrote, written, call, calling, called, play,
    plays, played, playing, anyone, anybody, someone, nobody minds, if nobody minds, object to, i object, objection,
    fair or foul, wait, hang on, sure, seriously, honestly, actual, quite, very, much, kinda, sorta, definitely,
    obviously, normally, typically, necessarily, rule on, judge if, mean, means, am i, dear, good evening, good
    morning, cheers, lol, mate, guys, got it, idea is, im sure,
    had, yeah, yep, nope, innit, eh, thinking of, thinking about, verdict on, ruling on, quick one, hold, holds,
    do it, put, putting, add, adding, out, off, somebody""",
}
CUES: dict[str, Cue] = {
    " ".join(phrase.split()): cue for cue, listed in _PHRASES.items() for phrase in listed.split(",")
}
