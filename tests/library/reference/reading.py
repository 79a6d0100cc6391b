"""Reading the reference as a seat does."""

from urllib.parse import parse_qs, urlsplit

from tests.cast import soup


def opened(person, language="en", **query):
    headers = {"Accept-Language": language}
    response = person.client.get(f"{person.home}part/rules", query, headers=headers)
    assert response.status_code == 200
    return soup(response.content)


def words(element):
    return " ".join(element.get_text().replace("\ufe0e", "").split())


def links(page):
    queries = (urlsplit(each["data-popup"]).query for each in page.select("[data-popup]"))
    return [topic for query in queries for topic in parse_qs(query).get("topic", ())]


def topics(person):
    return set(links(opened(person)))


def article(person, topic, language="en"):
    return opened(person, language, topic=topic).select_one(f"[data-topic={topic}]")


def text(person, topic, language="en"):
    return words(article(person, topic, language))


def rows(person, topic):
    found = article(person, topic).select("tbody tr")
    return [[words(cell) for cell in row.select("th, td")] for row in found]


def whole_copy(person, language="en"):
    pages = (opened(person, language, topic=topic) for topic in ("", *sorted(topics(person))))
    return "\n".join(map(str, pages))


def found(person, search, language="en"):
    return links(opened(person, language, search=search))
