"""Teachers of one shared server."""

from tests.app.shared import run

RENAME = {
    "serial": 1,
    "entry": "title",
    "path": ["section", "title"],
    "was": "Untitled lesson",
    "now": "Her pegs",
}


async def refusal(line, type, **fields):
    await line.send(type, **fields)
    return (await line.told_of("refused"))["words"]


def test_a_lesson_is_its_teachers_alone_and_her_link_gives_a_colleague_a_copy():
    async def test(server):
        ana, ben = [await (await server.teacher(name)).dashboard() for name in ("Ana", "Ben")]
        await ana.send("edit", lesson="new")
        name = (await ana.told_of("editing"))["lesson"]
        await ana.say("save", lesson=name, writer="tab", changes=[RENAME])
        for type, fields in {"edit": {}, "teach": {}, "save": {"writer": "tab", "changes": []}}.items():
            assert "no such lesson" in await refusal(ben, type, lesson=name, **fields)
        await ben.say("deletelesson", lesson=name)
        assert "no longer works" in await refusal(ben, "edit", lesson=f"{name}.{'0' * 32}")
        assert "Her pegs" not in ben.heard

        await ana.send("sharelesson", shared=True)
        await ana.until(lambda state: state["editor"] and state["editor"]["link"])
        await ben.send("edit", lesson=(link := ana.state["editor"]["link"]))
        await ben.until(lambda state: state["editor"])
        assert ben.state["editor"]["name"] != name and not ben.state["editor"]["link"]
        assert [lesson["title"] for lesson in ben.state["own_lessons"]] == ["Her pegs"]

        await ana.say("sharelesson", shared=False)
        assert "no longer works" in await refusal(ben, "edit", lesson=link, fresh=True)

    run(test)
