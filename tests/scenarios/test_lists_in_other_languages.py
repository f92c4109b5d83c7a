"""A list's name follows the word for a list in most languages, and Russian declines that word."""

import pytest

# Adding two things, taking the second off, and asking for the list; then the two things.
TALK = {
    "es": (
        "Añade leche y huevos a la lista de la compra",
        "quita los huevos de la lista de la compra",
        "lista de la compra",
        "leche",
        "huevos",
    ),
    "fr": (
        "Ajoute du lait et du pain à la liste de courses",
        "retire le pain de la liste des courses",
        "liste de courses",
        "lait",
        "pain",
    ),
    "pt": (
        "Adicione leite e ovos à lista de compras",
        "tira os ovos da lista de compras",
        "lista de compras",
        "leite",
        "ovos",
    ),
    "ru": ("Добавь молоко и хлеб в список покупок", "убери хлеб из списка покупок", "список покупок", "молоко", "хлеб"),
    "zh": ("把牛奶、面包加到购物清单", "把面包从购物清单里删掉", "购物清单", "牛奶", "面包"),
}


@pytest.mark.parametrize("language", TALK)
async def test_a_list_is_added_to_taken_from_and_shown(slack, language):
    *said, kept, removed = TALK[language]
    replies = [(await slack.ask(slack.team, slack.ana, text)).text for text in said]
    assert [(kept in reply, removed in reply) for reply in replies] == [(True, True), (False, True), (True, False)]
    assert not slack.model.requests


async def test_the_list_may_be_named_before_its_items_and_one_of_tasks_is_todo(slack):
    for text, added in (
        ("добавь в список покупок хлеб и яйца", "покупок: хлеб, яйца"),
        ("убери из списка покупок хлеб", "покупок: хлеб"),
        ("añade a la lista de la compra leche y pan", "compra: leche, pan"),
        ("ajoute à la liste de courses : beurre", "courses: beurre"),
        ("coloca na lista de compras arroz", "arroz"),
        ("добавь в список дел полить цветы", "полить цветы · Ana"),
        ("añade regar a la lista de tareas", "regar · Ana"),
    ):
        assert added in (await slack.ask(slack.team, slack.ana, text)).text, text
    assert not slack.model.requests
