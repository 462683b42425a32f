fn third(numbers) {
    numbers[3]
}
