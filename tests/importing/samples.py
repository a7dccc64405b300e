"""One small invented model, and its doc-topics, as many tools and people would write them."""

import json

WORDS = [
    ["silk", "lace", "café", "cotton", "linen"],
    ["trout", "fish", "river", "salmon", "bait"],
    ["king", "queen", "crown", "court", "throne"],
]
SCORES = [0.3, 0.25, 0.2, 0.15, 0.1]
NAMES = ["alder.txt", "birch.txt", "cedar.txt", "damson.txt"]
WEIGHTS = [[0.7, 0.2, 0.1], [0.0, 0.25, 0.75], [0.05, 0.9, 0.05], [0.5, 0.5, 0.0]]

PAIRS = [list(zip(words, SCORES, strict=True)) for words in WORDS]
VOCABULARY = sorted(word for words in WORDS for word in words)
MATRIX = [[dict(pairs).get(word, 0.0) for word in VOCABULARY] for pairs in PAIRS]
FORMULAS = [" + ".join(f'{score}*"{word}"' for word, score in pairs) for pairs in PAIRS]
TRIPLES = [(n, word, score) for n, pairs in enumerate(PAIRS) for word, score in pairs]


def lines(*parts):
    return "".join(f"{x}\n" for part in parts for x in ([part] if isinstance(part, str) else part))


def cells(separator, *parts):
    flat = (x for part in parts for x in (part if isinstance(part, list | tuple) else [part]))
    return separator.join(map(str, flat))


def each(pattern, separator=" "):
    return [pattern.format(n=n, w=separator.join(words)) for n, words in enumerate(WORDS)]


def blocks(heading, pattern):
    return lines(
        *(
            [heading.format(n), *(pattern.format(w=word, s=score) for word, score in pairs), ""]
            for n, pairs in enumerate(PAIRS)
        )
    )


def across(separator, label=None):
    """A row for each rank."""
    rows = enumerate(zip(*WORDS, strict=True), 1)
    return [cells(separator, [label.format(n)] if label else [], row) for n, row in rows]


def flat(pairs):
    return [item for pair in pairs for item in pair]


def quoted(text):
    return '"' + str(text).replace('"', '""') + '"'


MODELS = {
    "keys": lines(each("{n}\t0.5\t{w} ")),
    "keys, decimal comma": lines(each("{n}\t0,5\t{w} ")),
    "keys, pasted": lines(each("{n}    0.5    {w}")),
    "keys in a log": lines("Data loaded.", each("{n}\t5\t{w} "), "", "<1000> LL/token: -8.2"),
    "keys, saved as CSV": lines(each("{n},0.5,{w}")),
    "keys, split into cells": lines(each("{n};0,5;{w}", ";")),
    "keys under a header": lines("topic\talpha\twords", each("{n}\t0.5\t{w}")),
    "word weights": lines([cells("\t", triple) for triple in TRIPLES]),
    "word-topic counts": lines(
        [f"{i} {word} {n}:{round(score * 100)}" for i, (n, word, score) in enumerate(TRIPLES)]
    ),
    "report": lines(
        "<?xml version='1.0' ?>\n<topicModel>",
        *(
            [f"<topic id='{n}'>", *(f"<word rank='1'>{word}</word>" for word in words), "</topic>"]
            for n, words in enumerate(WORDS)
        ),
        "</topicModel>",
    ),
    "lines": lines(each("{w}")),
    "lines with commas": lines(each("{w}", ", ")),
    "lines with tabs": lines(each("{w}", "\t")),
    "lines under a title": lines("My topics", "", each("{w}")),
    "lines, numbered": lines(each("{n}. {w}")),
    "lines with a tab after the number": lines(each("{n}\t{w}")),
    "lines, quoted by a spreadsheet": lines(each('"{w}"', ", ")),
    "lines of lists": lines(map(str, WORDS)),
    "lines of arrays": lines(each("['{w}']", "' '")),
    "headings": lines(each("Topic {n}: {w}", ", ")),
    "headings, scikit-learn": lines("Topics in LDA model:", each("Topic #{n}:\n{w}\n")),
    "headings, shouted": lines(
        [f"THE TOP 5 WORDS FOR TOPIC #{n}\n{w}" for n, w in enumerate(WORDS)]
    ),
    "headings with names": lines(each("Topic {n}: Some name\n{w}")),
    "headings, Markdown": blocks("## Topic {}", "- {w}"),
    "headings, weights in brackets": blocks("Topic {}:", "  {w} ({s})"),
    "headings, weights after colons": blocks("Topic {}", "{w}: {s}"),
    "headings, weights first": blocks("topic {}", "{s} {w}"),
    "headings, tomotopy": blocks("Topic #{}", "\t\t{w}\t{s}"),
    "headings, pairs": lines([f"Topic {n}: {pairs}" for n, pairs in enumerate(PAIRS)]),
    "headings, quoted words": lines(each('Topic {n}: "{w}"', '", "')),
    "stm": lines(each("Topic {n} Top Words:\n \t Highest Prob: {w} \n \t FREX: a, b, c ", ", ")),
    "gensim list": str(list(enumerate(FORMULAS))),
    "gensim tuples": lines(map(str, enumerate(FORMULAS))),
    "gensim formulas": lines(FORMULAS),
    "gensim, old": lines([formula.replace('"', "") for formula in FORMULAS]),
    "gensim, two lines": lines([f"Topic: {n} \nWords: {f}" for n, f in enumerate(FORMULAS)]),
    "gensim log": lines(
        [
            f"2020-01-02 10:11:12,131 : INFO : topic #{n} (0.333): {f}"
            for n, f in enumerate(FORMULAS)
        ]
    ),
    "gensim, unformatted": str(list(enumerate(PAIRS))).replace("0.3", "np.float32(0.3)"),
    "gensim frame": lines(",0,1", [f"{n},{n},{quoted(f)}" for n, f in enumerate(FORMULAS)]),
    "Topic Modeling Tool": lines("Topic Id,Top Words...", each("{n},{w}")),
    "jsLDA keys": lines("Topic,TokenCount,Words", each('{n},120,"{w}"')),
    "jsLDA words": lines(
        "word,topic0,topic1,topic2",
        [cells(",", row) for row in zip(VOCABULARY, *MATRIX, strict=True)],
    ),
    "BERTopic info": lines(
        "Topic,Count,Name,Representation",
        "-1,9,-1_a_b,\"['a', 'b']\"",
        [f"{n},5,{n}_x,{quoted([*words, '', ''])}" for n, words in enumerate(WORDS)],
    ),
    "BERTopic, old info": lines("Topic,Count,Name", "-1,9,-1_a_b_c_d", each("{n},5,{n}_{w}", "_")),
    "Voyant": lines(
        cells("\t", "Topic", [f"Term {n}" for n in range(5)], "coherence"),
        each("Topic {n}\t{w}\t-12.5", "\t"),
    ),
    "Orange": lines(
        cells("\t", VOCABULARY, "Topics", "Marginal Topic Probability"),
        cells("\t", ["continuous"] * 15, "string", "continuous"),
        cells("\t", [""] * 15, "meta", "meta"),
        [cells("\t", row, f"Topic {n}", 0.9) for n, row in enumerate(MATRIX)],
    ),
    "components": lines(
        cells(",", "", VOCABULARY), [cells(",", n, r) for n, r in enumerate(MATRIX)]
    ),
    "components, no index": lines(cells(",", VOCABULARY), [cells(",", row) for row in MATRIX]),
    "components, turned": lines(
        ",0,1,2", [cells(",", row) for row in zip(VOCABULARY, *MATRIX, strict=True)]
    ),
    "long": lines("Topic;Term;Beta", [cells(";", t).replace(".", ",") for t in TRIPLES[::-1]]),
    "long, in German": lines("Nr;Begriff;Wert", [cells(";", triple) for triple in TRIPLES]),
    "long, ranked": lines(
        "word,rank,topic", [f"{w},{SCORES.index(s) + 1},topic_{n}" for n, w, s in TRIPLES[::-1]]
    ),
    "long, unweighted": lines("topic,word", [f"{n},{word}" for n, word, _ in TRIPLES]),
    "long, merged cells": lines(
        "topic,word,weight", [f"{n if s == 0.3 else ''},{word},{s}" for n, word, s in TRIPLES]
    ),
    "rows": lines(cells(";", "", [f"Word {n}" for n in range(5)]), each("Topic {n};{w}", ";")),
    "rows, bare": lines(",0,1,2,3,4", each("{n},{w}", ",")),
    "rows, labelled": lines("Topic,Label,1,2,3,4,5", each("{n},Some name,{w}", ",")),
    "rows, no header": lines(each("Topic {n},{w}", ",")),
    "rows, padded": lines(each("Topic {n},{w}", ",")).replace("0,", "0 , "),
    "rows, unquoted": lines("topic,words", each("{n},{w}", ",")),
    "rows with weights": lines([cells(",", f"Topic {n}", flat(p)) for n, p in enumerate(PAIRS)]),
    "rows with names": lines("Topic,Label,Top 5 words", each('{n},Some name,"{w}"', ", ")),
    "rows, Markdown": lines("| Topic | Words |", "|---|---|", each("| {n} | {w} |", ", ")),
    "rows, rated": lines("topic\trating", each("{w}\t2.5")),
    "rows, in Finnish": lines("Nro;Sanat", each("{n};{w}")),
    "columns": lines("Topic 0,Topic 1,Topic 2", across(",")),
    "columns, ranked": lines("Our model", "", "rank;topic_0;topic_1;topic_2", across(";", "{}")),
    "columns with weights": lines(
        cells(",", flat((f"Topic {n} words", f"Topic {n} weights") for n in range(3))),
        [cells(",", flat(row)) for row in zip(*PAIRS, strict=True)],
    ),
    "columns, write.table": lines(
        '"Topic 0" "Topic 1" "Topic 2"', [f'"{row}"' for row in across('" "', "{}")]
    ),
    "columns, R console": lines("     Topic 0 Topic 1 Topic 2", across(" ", "[{},]")),
    "columns, pandas console": lines("   Topic 0  Topic 1  Topic 2", across("   ", "{}")),
    "JSON lists": json.dumps(WORDS),
    "JSON map": json.dumps(dict(enumerate(WORDS)), indent=2),
    "JSON weights": json.dumps({f"Topic {n}": dict(sorted(p)) for n, p in enumerate(PAIRS)}),
    "JSON pairs": json.dumps({"k": 3, "topics": dict(enumerate(PAIRS))}),
    "JSON strings": json.dumps(each("{w}")),
    "JSON objects": json.dumps(
        [
            {"id": n, "words": [{"term": word, "weight": score} for word, score in pairs]}
            for n, pairs in enumerate(PAIRS)
        ]
    ),
    "JSON, parallel weights": json.dumps(
        {"topics": [{"topic_id": n, "words": w, "weights": SCORES} for n, w in enumerate(WORDS)]}
    ),
    "JSON Lines": lines([json.dumps({"topic": n, "term": w, "beta": s}) for n, w, s in TRIPLES]),
    "JSON, pandas columns": json.dumps(
        {f"Topic {n}": dict(enumerate(w)) for n, w in enumerate(WORDS)}
    ),
    "JSON, pandas by column": json.dumps(
        {"topic": {n: n for n in range(3)}, "words": dict(enumerate(WORDS))}
    ),
    "JSON, pandas by index": json.dumps({n: {"words": w, "size": 9} for n, w in enumerate(WORDS)}),
    "JSON, pandas split": json.dumps({"columns": ["topic", "word", "weight"], "data": TRIPLES}),
}

ROWS = list(enumerate(zip(NAMES, WEIGHTS, strict=True)))
ENTRIES = [(name, n, weights[n]) for n in range(3) for _, (name, weights) in ROWS]


def sparse(weights, first=0):
    return sorted(((n, w) for n, w in enumerate(weights, first) if w), key=lambda pair: -pair[1])


def dense(header, separator=",", scale=1):
    rows = [cells(separator, name, [w * scale for w in weights]) for _, (name, weights) in ROWS]
    return lines(header, rows)


DOC_TOPICS = {
    "MALLET": lines([cells("\t", n, name, weights) for n, (name, weights) in ROWS]),
    "MALLET, inferred": lines(
        "#doc name topic proportion ...", [cells("\t", n, name, w) for n, (name, w) in ROWS]
    ),
    "MALLET pairs": lines(
        "#doc name topic proportion ...",
        [cells("\t", n, name, flat(sparse(w)), "") for n, (name, w) in ROWS],
    ),
    "MALLET pairs, no header": lines(
        [cells("\t", n, name, flat(sparse(w))) for n, (name, w) in ROWS]
    ),
    "MALLET 2.0.6": lines(
        "#doc source topic proportion ...",
        [cells(" ", n, name, flat(sparse(w)), "") for n, (name, w) in ROWS],
    ),
    "MALLET, saved as CSV": lines(
        [cells(";", n, name, [str(x).replace(".", ",") for x in w]) for n, (name, w) in ROWS]
    ),
    "Topic Modeling Tool": lines(
        "docId,filename,toptopics...",
        [cells(",", n, name, flat(sparse(w))) for n, (name, w) in ROWS],
    ),
    "Topic Modeling Tool, old": lines(
        "docId,filename,top topics, and contribution to doc ...",
        [cells(",", n + 1, name, flat(sparse(w, 1))) for n, (name, w) in ROWS],
    ),
    "Topic Modeling Tool metadata": lines(
        "docId,filename,year,0 silk lace café,1 trout fish river,2 king queen crown",
        [cells(",", n, name, 1900 + n, w, "") for n, (name, w) in ROWS],
    ),
    "jsLDA": dense([], scale=0.5),
    "Voyant": dense("Document Title\tTopic 0 Weight\tTopic 1 Weight\tTopic 2 Weight", "\t", 100),
    "DARIAH": lines(
        ";king queen crown;silk lace café;trout fish river",
        [cells(";", name, w[2], w[:2]) for _, (name, w) in ROWS],
    ),
    "R": dense('"","V1","V2","V3"'),
    "R, write.table": dense('"1" "2" "3"', " "),
    "frame": dense(["Weights", "", "id,0,1,2"]),
    "frame, pivoted on decimals": dense("id,0.0,1.0,2.0"),
    "frame, prefixed": dense("file,prob_0,prob_1,prob_2"),
    "frame, shuffled": lines(
        ",topic_2,topic_0,topic_1,dominant_topic,name",
        [cells(",", n, w[2], w[:2], 1, name) for n, (name, w) in ROWS],
    ),
    "frame, a catalogue's id last": lines(
        "topic_0,topic_1,topic_2,year,MMS ID", [cells(",", w, 1999, name) for _, (name, w) in ROWS]
    ),
    "frame, index last": lines(
        "name,topic_0,topic_1,topic_2,", [cells(",", name, w, n) for n, (name, w) in ROWS]
    ),
    "R, no corner, padded by a spreadsheet": dense("V1,V2,V3,"),
    "counts": dense("doc,Topic 0,Topic 1,Topic 2", scale=40),
    "turned": lines(
        cells(",", "", NAMES), [cells(",", f"Topic {n}", [w[n] for w in WEIGHTS]) for n in range(3)]
    ),
    "gamma": lines("document,topic,gamma", [f"{name},{n + 1},{w}" for name, n, w in ENTRIES]),
    "long, percent": lines("Topic;File;Share", [f"{n};{name};{w:.0%}" for name, n, w in ENTRIES]),
    "long, no header": lines([cells(",", entry) for entry in ENTRIES]),
    "gensim cells": lines("id,topics", [f"{name},{quoted(sparse(w))}" for _, (name, w) in ROWS]),
    "JSON map": json.dumps(dict(zip(NAMES, WEIGHTS, strict=True))),
    "JSON entries": json.dumps([{"doc": d, "topic": n, "weight": w} for d, n, w in ENTRIES]),
    "JSON objects": json.dumps([{"id": name, "topics": w} for _, (name, w) in ROWS]),
}

NAMELESS_DOC_TOPICS = {
    "gensim": lines([str(sparse(weights)) for weights in WEIGHTS]),
    "gensim, one list": str([sparse(weights) for weights in WEIGHTS]),
    "savetxt": lines([" ".join(f"{w:.18e}" for w in weights) for weights in WEIGHTS]),
    "savetxt, commas": lines([cells(",", weights) for weights in WEIGHTS]),
    "frame": lines(",0,1,2", [cells(",", n, weights) for n, weights in enumerate(WEIGHTS)]),
    "MALLET": lines([cells("\t", n, "no-name", weights) for n, weights in enumerate(WEIGHTS)]),
    "MALLET, saved as CSV": lines([cells(",", n, "no-name", w) for n, w in enumerate(WEIGHTS)]),
    "JSON": json.dumps(WEIGHTS),
}
